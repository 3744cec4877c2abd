//! The header's declarations as C# 9. Structs keep their names, so that none clashes with one of Unity's.

use cbindgen::Bindings;
use cbindgen::bindgen::ir::{
    Documentation, Enum, Field, Function, IntKind, ItemContainer, Literal, PrimitiveType, Struct,
    Type,
};
use heck::ToUpperCamelCase;

/// The structs that only the binding fills.
const INTERNAL: [&str; 9] = [
    "PyroWorld",
    "PyroTime",
    "PyroSetup",
    "PyroSource",
    "PyroEmitter",
    "PyroTiles",
    "PyroBatch",
    "PyroCanvas",
    "PyroSpriteLists",
];

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Ptr { ty, .. } => type_name(ty) + "*",
        Type::Path(path) => match path.export_name() {
            "PyroColor" | "PyroTeams" => "uint".into(),
            "PyroReadFile" => "IntPtr".into(),
            name => name.into(),
        },
        Type::Primitive(primitive) => match primitive {
            PrimitiveType::Void => "void",
            PrimitiveType::Bool => "bool",
            PrimitiveType::Float => "float",
            PrimitiveType::Char | PrimitiveType::Integer { kind: IntKind::B8, .. } => "byte",
            PrimitiveType::Integer { kind: IntKind::B16, signed: false, .. } => "ushort",
            PrimitiveType::Integer { kind: IntKind::B32, signed: true, .. } => "int",
            PrimitiveType::Integer { kind: IntKind::B32, .. } => "uint",
            PrimitiveType::Integer { kind: IntKind::B64, signed: false, .. } => "ulong",
            PrimitiveType::Integer { kind: IntKind::Size, signed: false, .. } => "nuint",
            other => panic!("C# has no name for {other:?}"),
        }
        .into(),
        other => panic!("C# has no name for {other:?}"),
    }
}

fn summary(documentation: &Documentation, indent: &str) -> String {
    let text = documentation.doc_comment.concat().replace('&', "&amp;").replace('<', "&lt;");
    format!("{indent}/// <summary>{}</summary>\n", text.trim())
}

/// C# keeps an array inside a struct only for unsafe code, so each of its items is a field.
fn field(Field { name, ty, documentation, .. }: &Field) -> String {
    let (summary, name) = (summary(documentation, "        "), name.to_upper_camel_case());
    let Type::Array(item, len) = ty else {
        // C has to take this one as a number, but C# can name it.
        if name == "Shape" {
            return format!("{summary}        public PyroShape Shape;\n");
        }
        return format!("{summary}        public {} {name};\n", type_name(ty));
    };
    let parts: &[&str] = match (&*name, len.as_str()) {
        ("Color", _) => &["R", "G", "B", "A"],
        (_, "4") => &["Left", "Top", "Right", "Bottom"],
        _ => &["X", "Y"],
    };
    let names = Vec::from_iter(parts.iter().map(|part| format!("{name}{part}")));
    format!("{summary}        public {} {};\n", type_name(item), names.join(", "))
}

fn structure(Struct { export_name, fields, documentation, .. }: &Struct) -> String {
    let access = if INTERNAL.contains(&&**export_name) { "internal unsafe" } else { "public" };
    let (summary, fields) =
        (summary(documentation, "    "), String::from_iter(fields.iter().map(field)));
    format!(
        "{summary}    [StructLayout(LayoutKind.Sequential)]\n    {access} partial struct {export_name}\n    {{\n{fields}    }}\n\n"
    )
}

fn enumeration(Enum { export_name, variants, documentation, .. }: &Enum) -> String {
    let variants = String::from_iter(variants.iter().map(|variant| {
        let Some(Literal::Expr(number)) = &variant.discriminant else {
            panic!("{} has no number", variant.name)
        };
        let name = variant.name.trim_start_matches("PYRO_").to_upper_camel_case();
        format!("{}        {name} = {number},\n", summary(&variant.documentation, "        "))
    }));
    format!(
        "{}    public enum {export_name}\n    {{\n{variants}    }}\n\n",
        summary(documentation, "    ")
    )
}

fn function(Function { path, ret, args, .. }: &Function) -> String {
    let arguments = Vec::from_iter(args.iter().map(|argument| {
        // Left to itself, C# passes a bool as four bytes.
        let ty = match type_name(&argument.ty) {
            name if name == "bool" => "[MarshalAs(UnmanagedType.U1)] bool".into(),
            name => name,
        };
        format!("{ty} {}", argument.name.as_deref().unwrap_or_default())
    }));
    format!(
        "\n        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n        \
         internal static extern {} {path}({});\n",
        type_name(ret),
        arguments.join(", "),
    )
}

pub fn write(bindings: &Bindings, version: u32) -> String {
    let types = String::from_iter(bindings.items.iter().filter_map(|item| match item {
        ItemContainer::Struct(item) => Some(structure(item)),
        ItemContainer::Enum(item) => Some(enumeration(item)),
        _ => None,
    }));
    let functions = String::from_iter(bindings.functions.iter().map(function));
    format!(
        "// <auto-generated>From the library's source, as pyrotick.h is.</auto-generated>\n\
         using System;\nusing System.Runtime.InteropServices;\n\nnamespace Pyrotick\n{{\n{types}    \
         internal static unsafe partial class Native\n    {{\n        \
         internal const uint Version = {version};\n{functions}    }}\n}}\n"
    )
}
