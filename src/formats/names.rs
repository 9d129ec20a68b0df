//! Names for files, which must be safe on every system whatever the referee has called things.

/// In bytes. With its folders, a path stays well inside what Windows allows.
const LONGEST: usize = 72;
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// An id may be any text, so all but small letters, digits and hyphens are spelled in figures.
/// No two come to the same.
pub fn file_name(id: &str) -> String {
    let safe = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '-' => letter.to_string(),
        _ => format!("_{:x}_", u32::from(letter)),
    };
    let name: String = id.chars().map(safe).collect();
    if name.len() > LONGEST {
        format!("{}-{:08x}", &name[..LONGEST - 9], crc32fast::hash(id.as_bytes()))
    } else {
        name
    }
}

fn is_a_device(name: &str) -> bool {
    DEVICES.contains(&name.to_lowercase().trim_end_matches(char::is_numeric))
}

/// A title as it reads, less what a file system or Obsidian's links would choke on.
/// Two may come to the same.
pub fn title_as_file_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && !"-'’,".contains(letter));
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match name[..name.floor_char_boundary(LONGEST)].trim() {
        "" => "Untitled".into(),
        name if is_a_device(name) => format!("{name}_"),
        name => name.into(),
    }
}

/// Small Latin letters, digits, hyphens and underscores.
pub fn slug(title: &str) -> String {
    let words = title
        .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty());
    let slug: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(LONGEST).collect();
    if slug.is_empty() || is_a_device(&slug) {
        format!("dungeon-{:08x}", crc32fast::hash(title.as_bytes()))
    } else {
        slug
    }
}

/// The names that a dungeon's file might have, the best first. They never run out.
#[cfg(feature = "app")]
pub fn dungeon_file_names(title: &str) -> impl Iterator<Item = String> {
    let title = title.to_lowercase().replace(['\'', '’'], "");
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(50).collect();
    // Windows keeps some short names for its devices.
    let stem = match stem.len() {
        5.. => stem,
        _ => format!("dungeon-{stem}").trim_end_matches('-').into(),
    };
    (1..).map(move |count: u32| match count {
        1 => format!("{stem}.undercroft"),
        _ => format!("{stem}-{count}.undercroft"),
    })
}
