//! Telling the user of a source's warnings and of the limits that its scene meets.

use pyrotick_formats::Warning;

/// How many lines of each sort the window has room for.
const MAX_SHOWN: usize = 4;

/// The lines for the window. The terminal has all of them.
pub(super) fn lines(warnings: &[Warning], troubles: &[String]) -> Vec<String> {
    let mut lines: Vec<_> = warnings.iter().take(MAX_SHOWN).map(Warning::to_string).collect();
    lines.extend(troubles.iter().take(MAX_SHOWN).cloned());
    let hidden = warnings.len() + troubles.len() - lines.len();
    lines.iter_mut().for_each(|line| line.insert_str(0, "warning: "));
    lines.extend((hidden > 0).then(|| format!("and {hidden} more, which the terminal lists")));
    lines
}

/// The troubles that the terminal has been told of.
#[derive(Debug, Default)]
pub(super) struct Told(Vec<String>);

impl Told {
    /// Those of `troubles` whose kind is new. A line changes as its count grows, so its kind is
    /// its words without the count.
    pub(super) fn news<'a>(&mut self, troubles: &'a [String]) -> Vec<&'a str> {
        let mut is_new = |line: &&str| {
            let kind = kind(line);
            let is_new = !self.0.contains(&kind);
            self.0.extend(is_new.then_some(kind));
            is_new
        };
        troubles.iter().map(String::as_str).filter(|line| is_new(line)).collect()
    }
}

/// `line` without its counts. A number that tells one layer from another stays.
fn kind(line: &str) -> String {
    let counted = line.split_once(" times, ").filter(|(count, _)| count.parse::<u64>().is_ok());
    let mut previous = "";
    let words = counted.map_or(line, |(_, rest)| rest).split(' ').filter(|word| {
        let names_a_layer = std::mem::replace(&mut previous, word) == "layer";
        names_a_layer || !word.starts_with(|first: char| first.is_ascii_digit())
    });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_is_news_once_however_its_count_grows() {
        let mut told = Told::default();
        let mut news = |lines: &[&str]| {
            told.news(&lines.iter().map(|&line| line.into()).collect::<Vec<_>>()).join("|")
        };
        assert_eq!(news(&["layer 2 is full"]), "layer 2 is full");
        assert_eq!(news(&["9 times, layer 2 is full"]), "");
        assert_eq!(news(&["layer 3 lost 20 sparks"]), "layer 3 lost 20 sparks");
        assert_eq!(news(&["layer 3 lost 1,400 sparks"]), "");
        let both = ["4 times, layer 1 is full", "12 times, layer 2 is full"];
        assert_eq!(news(&both), both[0]);
        assert_eq!(news(&[]) + &news(&both), "", "a restart is no news");
    }

    #[test]
    fn many_warnings_do_not_crowd_out_a_trouble() {
        let lines = lines(&vec![Warning::new("a.toml", "odd"); 9], &["full".into()]);
        assert_eq!(
            lines[3..],
            ["warning: a.toml: odd", "warning: full", "and 5 more, which the terminal lists"]
        );
    }
}
