//! Reading and printing numbers exactly, without the large tables of the standard library.

pub(super) use self::chosen::{parse, print};

#[cfg(not(all(feature = "js", target_arch = "wasm32")))]
mod chosen {
    use lexical_parse_float::FromLexical;

    pub(crate) fn parse(digits: &str) -> Option<f64> {
        f64::from_lexical(digits.as_bytes()).ok()
    }

    pub(crate) fn print(number: f64) -> String {
        ryu::Buffer::new().format(number).trim_end_matches(".0").into()
    }
}

/// JavaScript rounds in the same way, and costs a download nothing.
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod chosen {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = Number)]
        fn to_number(text: &str) -> f64;
        #[wasm_bindgen(js_name = String)]
        fn to_text(number: f64) -> String;
    }

    pub(crate) fn parse(digits: &str) -> Option<f64> {
        match digits {
            "inf" | "+inf" => Some(f64::INFINITY),
            "-inf" => Some(f64::NEG_INFINITY),
            "nan" | "+nan" | "-nan" => Some(f64::NAN),
            // It would take no digits for 0, and those of other bases too.
            _ if digits.is_empty() || digits.bytes().any(|byte| b"box".contains(&byte)) => None,
            _ => Some(to_number(digits)).filter(|number| !number.is_nan()),
        }
    }

    pub(crate) fn print(number: f64) -> String {
        match number {
            f64::INFINITY => "inf".into(),
            f64::NEG_INFINITY => "-inf".into(),
            _ => to_text(number).chars().filter(|&letter| letter != '+').collect(),
        }
    }
}
