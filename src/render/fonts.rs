//! The embedded typefaces, and how wide a line is in them.

use base64::prelude::{BASE64_STANDARD, Engine};

pub struct Face {
    family: &'static str,
    weight: u16,
    style: &'static str,
    pub truetype: &'static [u8],
    woff2: &'static [u8],
}

macro_rules! face {
    ($family:literal, $weight:literal, $style:literal, $file:literal) => {
        Face {
            family: $family,
            weight: $weight,
            style: $style,
            truetype: include_bytes!(concat!("../../assets/fonts/", $file, ".ttf")),
            woff2: include_bytes!(concat!("../../assets/fonts/", $file, ".woff2")),
        }
    };
}

pub static TITLE: Face = face!("Cinzel", 700, "normal", "cinzel-bold");
pub static TEXT: Face = face!("EB Garamond", 400, "normal", "garamond");
pub static BOLD: Face = face!("EB Garamond", 700, "normal", "garamond-bold");
pub static ITALIC: Face = face!("EB Garamond", 600, "italic", "garamond-italic");
pub static FACES: [&Face; 4] = [&TITLE, &BOLD, &TEXT, &ITALIC];

impl Face {
    /// Of a line at a size, with `spacing` after each letter.
    pub fn width(&self, text: &str, size: i32, spacing: i32) -> i32 {
        let Ok(font) = ttf_parser::Face::parse(self.truetype, 0) else { return 0 };
        let em = i64::from(font.units_per_em());
        let advance = |letter| {
            font.glyph_index(letter)
                .and_then(|glyph| font.glyph_hor_advance(glyph))
                .map_or(em * 4 / 5, i64::from)
        };
        let width: i64 = text
            .chars()
            .map(|letter| advance(letter) * i64::from(size) / em + i64::from(spacing))
            .sum();
        width.min(1_000_000) as i32
    }

    /// The attributes that select it. Garamond stands in for the letters that Cinzel lacks.
    pub fn attributes(&self) -> String {
        let Self { family, weight, style, .. } = self;
        let family = if *family == TEXT.family {
            String::new()
        } else {
            format!(r#" font-family="{family}, 'EB Garamond', serif""#)
        };
        let weight = if *weight == TEXT.weight {
            String::new()
        } else {
            format!(r#" font-weight="{weight}""#)
        };
        let style =
            if *style == TEXT.style { String::new() } else { format!(r#" font-style="{style}""#) };
        family + &weight + &style
    }
}

/// Style rules that carry the fonts inside a page or a picture.
pub fn font_faces() -> String {
    let rule = |Face { family, weight, style, woff2, .. }: &Face| {
        let data = BASE64_STANDARD.encode(woff2);
        format!(
            "@font-face{{font-family:'{family}';font-weight:{weight};font-style:{style};src:url(data:font/woff2;base64,{data})}}"
        )
    };
    FACES.map(rule).concat()
}
