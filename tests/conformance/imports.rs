//! A module imports only from those below it, so that no circle of imports crosses a topic.

use std::fs;
use std::path::Path;

use crate::manual::path;

/// The modules within one, from the lowest up. Those in one string do not know each other. Whatever is
/// not listed puts the others together, and nothing that is listed may import it.
type Order = (&'static str, &'static [&'static str]);

const CORE: &[Order] = &[
    (
        "",
        &[
            "simd error",
            "math limits",
            "random store",
            "sprite spatial",
            "particles combat raster",
            "script display",
            "compiled",
            "restyle",
        ],
    ),
    ("particles", &["lane_math", "state", "definition", "spawn motion looks"]),
    ("combat", &["rules", "pool", "collision", "step"]),
];

const FORMATS: &[Order] = &[(
    "",
    &[
        "code error",
        "input",
        "compiled image",
        "text",
        "keys",
        "import bulletml",
        "effect",
        "rules",
    ],
)];

/// The paths that the code of `module` names, from the root of its crate. Tests may name anything.
fn imports(module: &[String], source: &str) -> Vec<Vec<String>> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code =
        Vec::from_iter(code.lines().filter(|line| !line.trim_start().starts_with("//"))).join(" ");
    let mut paths = Vec::new();
    for (start, base) in
        [("crate::", &[][..]), ("super::", &module[..module.len().saturating_sub(1)])]
    {
        for rest in code.split(start).skip(1) {
            let end = rest.find(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
            let (head, tail) = rest.split_at(end.unwrap_or(rest.len()));
            let group = tail.strip_prefix('{').map_or("", |tail| tail.split('}').next().unwrap());
            for item in group.trim().trim_end_matches(',').split(',') {
                let names = format!("{head}{}", item.trim());
                paths.push(
                    base.iter().cloned().chain(names.split("::").map(String::from)).collect(),
                );
            }
        }
    }
    paths
}

/// What is wrong with the imports of the file at `name`, which is within its crate's `src`.
fn faults(orders: &[Order], name: &str, source: &str) -> Vec<String> {
    let parts = name
        .trim_end_matches(".rs")
        .split(['/', '\\'])
        .filter(|part| !["mod", "lib"].contains(part));
    let module = Vec::from_iter(parts.map(String::from));
    let is_upward = |target: &Vec<String>| {
        let shared = module.iter().zip(target).take_while(|(own, other)| own == other).count();
        let order = orders.iter().find(|(parent, _)| *parent == module[..shared].join("::"));
        let (Some((_, rows)), Some(own), Some(other)) =
            (order, module.get(shared), target.get(shared))
        else {
            return false;
        };
        let row =
            |name: &str| rows.iter().position(|row| row.split(' ').any(|listed| listed == name));
        row(own).is_some_and(|own| row(other).is_none_or(|other| other >= own))
    };
    let upward =
        imports(&module, source).into_iter().filter(is_upward).map(|target| target.join("::"));
    let far = source.contains("super::super").then(|| "super::super".into());
    upward.chain(far).map(|target| format!("{name} imports {target}")).collect()
}

fn faults_in(orders: &[Order], root: &Path, folder: &Path, files: &mut usize) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if entry.is_dir() {
            found.extend(faults_in(orders, root, &entry, files));
        } else if entry.extension().is_some_and(|it| it == "rs") && !entry.ends_with("tests.rs") {
            let name = entry.strip_prefix(root).unwrap().to_str().unwrap();
            found.extend(faults(
                orders,
                name,
                &fs::read_to_string(&entry).unwrap().replace('\r', ""),
            ));
            *files += 1;
        }
    }
    found
}

#[test]
fn every_import_leads_downwards() {
    for (orders, folder) in [(CORE, "core/src"), (FORMATS, "core/formats/src")] {
        let (root, mut files) = (path(folder), 0);
        assert_eq!(faults_in(orders, &root, &root, &mut files), [""; 0]);
        assert!(files > 30, "{folder}");
    }
}

#[test]
fn an_import_upwards_or_sideways_is_found() {
    for (name, source, count) in [
        ("particles/state/pool.rs", "use crate::particles::definition::Layer;", 1),
        ("particles/state/pool.rs", "use crate::particles::{\n    Layer,\n    lane_math,\n};", 1),
        ("particles/spawn/mod.rs", "use super::motion::step;", 1),
        ("particles/motion/forces/sway.rs", "use super::super::update::Update;", 1),
        ("combat/rules/team.rs", "fn a() { crate::combat::step::fire(crate::Fx::ONE) }", 2),
        ("spatial/grid.rs", "use crate::combat::Team;", 1),
        (
            "particles/looks/size.rs",
            "use super::curve::Curve;\nuse crate::particles::state::Pool;",
            0,
        ),
        (
            "particles/linking.rs",
            "/// [`Screen`](crate::Screen)\nuse crate::particles::{looks, motion};",
            0,
        ),
    ] {
        assert_eq!(faults(CORE, name, source).len(), count, "{name}: {source}");
    }
}
