//! The embedded typefaces, and how wide a line is in them.

use base64::prelude::{BASE64_STANDARD, Engine};

pub struct Face {
    family: &'static str,
    weight: u16,
    style: &'static str,
    /// In [`FACES`].
    position: usize,
}

pub static TITLE: Face = Face { family: "Cinzel", weight: 700, style: "normal", position: 0 };
pub static BOLD: Face = Face { family: "EB Garamond", weight: 700, style: "normal", position: 1 };
pub static TEXT: Face = Face { family: "EB Garamond", weight: 400, style: "normal", position: 2 };
pub static ITALIC: Face = Face { family: "EB Garamond", weight: 600, style: "italic", position: 3 };
pub static FACES: [&Face; 4] = [&TITLE, &BOLD, &TEXT, &ITALIC];

macro_rules! files {
    ($ending:literal) => {
        [
            include_bytes!(concat!("../../assets/fonts/cinzel-bold.", $ending)),
            include_bytes!(concat!("../../assets/fonts/garamond-bold.", $ending)),
            include_bytes!(concat!("../../assets/fonts/garamond.", $ending)),
            include_bytes!(concat!("../../assets/fonts/garamond-italic.", $ending)),
        ]
    };
}

// They are apart from the faces, so that the site's first module links only the widths.
static WIDTHS: [&[u8]; 4] = files!("widths");
static TRUETYPE: [&[u8]; 4] = files!("ttf");
static WOFF2: [&[u8]; 4] = files!("woff2");

impl Face {
    pub fn truetype(&self) -> &'static [u8] {
        TRUETYPE[self.position]
    }
    /// Of a line at a size, with `spacing` after each letter.
    pub fn width(&self, text: &str, size: i32, spacing: i32) -> i32 {
        let Ok(font) = ttf_parser::Face::parse(WIDTHS[self.position], 0) else { return 0 };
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
    let rule = |Face { family, weight, style, position }: &Face| {
        let data = BASE64_STANDARD.encode(WOFF2[*position]);
        format!(
            "@font-face{{font-family:'{family}';font-weight:{weight};font-style:{style};\
             src:url(data:font/woff2;base64,{data})}}"
        )
    };
    FACES.map(rule).concat()
}
