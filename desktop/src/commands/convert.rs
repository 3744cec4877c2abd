use pyrotick_formats::frontend::{MAX_FILE_BYTES, lost_comments};
use pyrotick_formats::{Fit, RulesFile};
use pyrotick_player::Source;
use pyrotick_scenes::arena;

use crate::arguments::Convert;
use crate::failure::{Failure, Outcome, say};
use crate::{files, output};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Toml,
    Rust,
    Compiled,
    C,
}

pub(crate) fn convert(convert: &Convert) -> Outcome {
    let Convert { source: from, output: to, play } = convert;
    let format = match files::extension(to).as_str() {
        "toml" => Format::Toml,
        "rs" => Format::Rust,
        "ptk" => Format::Compiled,
        "h" => Format::C,
        _ => {
            let mend = "end the name in .toml, .rs, .ptk or .h";
            return Err(Failure::Usage(format!("{}: {mend}", to.display())));
        }
    };
    let (name, options) = (files::stem(from), play.options());
    let (source, mut inputs) = files::load_with_inputs(from)?;
    let has_keys = match &source {
        Source::Effect(file) => !file.is_compiled(),
        Source::Rules(file) => !file.is_compiled(),
        _ => true,
    };
    let mut comments = 0;
    let bytes = match (&source, format) {
        (_, Format::Compiled) => source.compile(&options)?.bytes().into(),
        (_, Format::C) => source.compile(&options)?.to_c(&name).into_bytes(),
        _ if !has_keys => {
            let mend = "convert the file that it was compiled from";
            return Err(Failure::Error(format!(
                "{}: converts only to .ptk or .h; {mend}",
                from.display()
            )));
        }
        (Source::Pattern(file), Format::Rust) => file.to_rust(&name).into(),
        (Source::Rules(file), Format::Rust) => file.to_rust(&name).into(),
        (Source::Arena, Format::Rust) => {
            RulesFile::parse(&name, arena::TOML.as_bytes())?.to_rust(&name).into()
        }
        (Source::Arena, Format::Toml) => arena::TOML.into(),
        (_, Format::Rust) => source.effect(&options)?.to_rust(&name).into(),
        (_, Format::Toml) => {
            let file = source.effect(&options)?;
            comments = lost_comments(&file);
            file.to_toml().into()
        }
    };
    if options.fit != Fit::default() && !matches!(source, Source::Effect(_)) {
        let what = if matches!(source, Source::Pattern(_)) { "a pattern" } else { "a rules file" };
        say(format_args!(
            "warning: {}: {what} is converted as it is, so --scale, --size, --origin, \
             --capacity and --flip-y do nothing",
            from.display()
        ));
    }
    if matches!(format, Format::Toml | Format::Compiled) && bytes.len() > MAX_FILE_BYTES {
        return Err(Failure::Error(format!(
            "{}: with its textures it would be larger than the limit of 16 MiB for a file",
            to.display()
        )));
    }
    // A TOML file may be rewritten in place, since it remains the source of the same effect.
    let is_in_place =
        format == Format::Toml && files::extension(from) == "toml" && output::is_same(from, to);
    inputs.retain(|input| !(is_in_place && input == from));
    output::write(to, &inputs, |out| out.write_all(&bytes))?;
    if is_in_place && comments > 0 {
        let plural = if comments == 1 { "" } else { "s" };
        say(format_args!(
            "warning: {}: was written anew for its options, and has lost {comments} comment{plural}",
            to.display()
        ));
    }
    Ok(())
}
