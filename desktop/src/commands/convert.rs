use pyrotick_formats::Fit;
use pyrotick_formats::frontend::{MAX_FILE_BYTES, lost_comments};
use pyrotick_player::Source;
use pyrotick_player::export::{self, Conversion};

use crate::arguments::Convert;
use crate::failure::{Failure, Outcome, say};
use crate::{files, output};

pub(crate) fn convert(convert: &Convert) -> Outcome {
    let Convert { source: from, output: to, play } = convert;
    let Some(format) = Conversion::of(&files::extension(to)) else {
        let mend = "end the name in .toml, .rs, .ptk or .h";
        return Err(Failure::Usage(format!("{}: {mend}", to.display())));
    };
    let options = play.options();
    let (source, mut inputs) = files::load_with_inputs(from, play.pictures())?;
    let bytes = export::convert(&source, format, &files::stem(from), &options)?;
    if options.fit != Fit::default() && !matches!(source, Source::Effect(_)) {
        let what = if matches!(source, Source::Pattern(_)) { "a pattern" } else { "a rules file" };
        say(format_args!(
            "warning: {}: {what} is converted as it is, so --scale, --size, --origin, \
             --capacity and --flip-y do nothing",
            from.display()
        ));
    }
    if matches!(format, Conversion::Toml | Conversion::Compiled) && bytes.len() > MAX_FILE_BYTES {
        return Err(Failure::Error(format!(
            "{}: with its textures it would be larger than the limit of 16 MiB for a file",
            to.display()
        )));
    }
    // A TOML file may be rewritten in place, since it remains the source of the same effect.
    let is_in_place =
        format == Conversion::Toml && files::extension(from) == "toml" && output::is_same(from, to);
    inputs.retain(|input| !(is_in_place && input == from));
    output::write(to, &inputs, |out| out.write_all(&bytes))?;
    let rewritten = is_in_place.then(|| source.effect(&options).ok()).flatten();
    if let Some(comments @ 1..) = rewritten.as_ref().map(lost_comments) {
        let plural = if comments == 1 { "" } else { "s" };
        say(format_args!(
            "warning: {}: was written anew for its options, and has lost {comments} comment{plural}",
            to.display()
        ));
    }
    Ok(())
}
