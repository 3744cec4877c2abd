use pyrotick_formats::frontend::{MAX_FILE_BYTES, lost_comments};
use pyrotick_formats::{Fit, RulesFile};
use pyrotick_player::Source;
use pyrotick_scenes::arena;

use crate::arguments::Convert;
use crate::failure::{Failure, Outcome, say};
use crate::{files, output};

pub(crate) fn convert(convert: &Convert) -> Outcome {
    let Convert { source: from, output: to, play } = convert;
    let is_rust = match files::extension(to).as_str() {
        "rs" => true,
        "toml" => false,
        _ => return Err(Failure::Usage(format!("{}: end the name in .toml or .rs", to.display()))),
    };
    let (name, options) = (files::stem(from), play.options());
    let (source, mut inputs) = files::load_with_inputs(from)?;
    let unfitted = |text, what| {
        if options.fit != Fit::default() {
            say(format_args!(
                "warning: {}: {what} is converted as it is, so --scale, --size, --origin, \
                 --capacity and --flip-y do nothing",
                from.display()
            ));
        }
        (text, 0)
    };
    let (text, comments) = match source {
        Source::Pattern(file) if is_rust => unfitted(file.to_rust(&name), "a pattern"),
        Source::Rules(file) if is_rust => unfitted(file.to_rust(&name), "a rules file"),
        Source::Arena if is_rust => unfitted(
            RulesFile::parse(&name, arena::TOML.as_bytes())?.to_rust(&name),
            "a rules file",
        ),
        Source::Arena => unfitted(arena::TOML.into(), "a rules file"),
        source if is_rust => (source.effect(&options)?.to_rust(&name), 0),
        source => source.effect(&options).map(|file| (file.to_toml(), lost_comments(&file)))?,
    };
    if !is_rust && text.len() > MAX_FILE_BYTES {
        return Err(Failure::Error(format!(
            "{}: with its textures it would be larger than the limit of 16 MiB for a file",
            to.display()
        )));
    }
    // A TOML file may be rewritten in place, since it remains the source of the same effect.
    let is_in_place = !is_rust && files::extension(from) == "toml" && output::is_same(from, to);
    inputs.retain(|input| !(is_in_place && input == from));
    output::write(to, &inputs, |out| out.write_all(text.as_bytes()))?;
    if is_in_place && comments > 0 {
        let plural = if comments == 1 { "" } else { "s" };
        say(format_args!(
            "warning: {}: was written anew for its options, and has lost {comments} comment{plural}",
            to.display()
        ));
    }
    Ok(())
}
