//! The parts of a stat block, and the ways in which games and their referees label them.

/// In the order in which they are written, where the file gives none.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Name,
    Size,
    Kind,
    Armour,
    HitDice,
    Level,
    HitPoints,
    Move,
    Attack,
    Damage,
    ToHit,
    /// Strength and the rest, by their usual order.
    Ability(usize),
    Saves,
    /// Its resistances, senses, skills and the like.
    Defence,
    Morale,
    Alignment,
    Languages,
    Challenge,
    Experience,
    Number,
    Treasure,
    Habitat,
    Special,
    /// A whole stat line.
    Line,
    About,
    // These are the columns of our own bestiaries.
    One,
    Many,
    Retinue,
    Haunts,
    Nature,
    Build,
    Class,
    Other,
}

/// Each with its labels, less their spaces and marks.
const LABELS: [(Field, &str); 39] = [
    (Field::Name, "name monster creature monstername creaturename title npc enemy beast"),
    (Field::Size, "size"),
    (Field::Kind, "type creaturetype monstertype kind category meta"),
    (Field::Armour, "ac armorclass armourclass armor armour aac acascending defense defence rk"),
    (Field::HitDice, "hd hitdice hitdie hds tw"),
    (Field::Level, "level lv lvl clxp challengelevel challengelevelxp"),
    (Field::HitPoints, "hp hitpoints hitprotection hits health hitpointsroll"),
    (Field::Move, "mv move movement speed spd mov movementrate"),
    (
        Field::Attack,
        "att atk at attack attacks noofattacks noattacks numberofattacks weapon weapons",
    ),
    (Field::Damage, "dmg dam damage damageattack damageperattack"),
    (Field::ToHit, "thac0 thaco tohit ab attackbonus"),
    (Field::Ability(0), "str strength"),
    (Field::Ability(1), "dex dexterity"),
    (Field::Ability(2), "con constitution"),
    (Field::Ability(3), "int intelligence"),
    (Field::Ability(4), "wis wisdom"),
    (Field::Ability(5), "cha charisma"),
    (Field::Ability(6), "wil will willpower"),
    (Field::Saves, "sv save saves saveas savingthrow savingthrows jds"),
    (
        Field::Defence,
        "skills senses damageresistances damageimmunities conditionimmunities resistances \
         immunities damagevulnerabilities vulnerabilities magicresistance initiative gear",
    ),
    (Field::Morale, "ml morale moral mor"),
    (Field::Alignment, "al align alignment"),
    (Field::Languages, "languages language"),
    (Field::Challenge, "cr challenge challengerating"),
    (Field::Experience, "xp exp experience xpvalue experiencepoints"),
    (
        Field::Number,
        "na no number noappearing numberappearing appearing noapp noenc noencountered nbr \
         numberencountered app",
    ),
    (Field::Treasure, "tt treasure treas treasuretype hoardclass loot"),
    (Field::Habitat, "env environment habitat terrain"),
    (Field::Special, "special specials sp specialattacks specialdefenses specialdefences notes"),
    (Field::Line, "statline stats statblock"),
    (Field::About, "description desc about"),
    (Field::One, "one"),
    (Field::Many, "many"),
    (Field::Retinue, "retinue"),
    (Field::Haunts, "haunts haunt"),
    (Field::Nature, "nature"),
    (Field::Build, "build"),
    (Field::Class, "class"),
    (Field::Other, ""),
];
const LONGEST_LABEL: usize = 32;

impl Field {
    pub fn named(label: &str) -> Self {
        static BY_LABEL: std::sync::LazyLock<std::collections::BTreeMap<&str, Field>> =
            std::sync::LazyLock::new(|| {
                let each = |(field, all): (Field, &'static str)| {
                    all.split_whitespace().map(move |label| (label, field))
                };
                LABELS.into_iter().flat_map(each).collect()
            });
        if label.len() > LONGEST_LABEL {
            return Self::Other;
        }
        let bare = crate::words::bare(label).chars().filter(char::is_ascii_alphanumeric);
        let key: String = bare.map(|letter| letter.to_ascii_lowercase()).collect();
        BY_LABEL.get(key.as_str()).copied().unwrap_or(Self::Other)
    }

    /// Whether it says how tough a creature is. Every stat block has one.
    pub fn is_a_measure(self) -> bool {
        matches!(self, Self::HitDice | Self::HitPoints | Self::Challenge)
    }

    /// Whether it is a figure of combat, which only a creature would have.
    pub fn is_of_a_fight(self) -> bool {
        (Self::Armour..=Self::Saves).contains(&self)
            || [Self::Morale, Self::Challenge].contains(&self)
    }

    /// Whether a stat block may have it on a line of its own.
    pub fn is_of_a_block(self) -> bool {
        self <= Self::Line
    }

    /// The short form that every game has.
    pub fn short(self) -> Option<&'static str> {
        Some(match self {
            Self::HitDice => "HD",
            Self::HitPoints => "HP",
            Self::Challenge => "CR",
            Self::Experience => "XP",
            Self::Ability(at) => ["STR", "DEX", "CON", "INT", "WIS", "CHA", "WIL"][at],
            _ => return None,
        })
    }

    /// For a file whose labels are a programmer's.
    pub fn usual_label(self) -> Option<&'static str> {
        self.short()
            .or(Some(match self {
                Self::Armour => "AC",
                Self::Level => "level",
                Self::Move => "move",
                Self::Attack => "attacks",
                Self::Damage => "damage",
                Self::Saves => "saves",
                Self::Morale => "morale",
                Self::Number => "no. appearing",
                Self::Treasure => "treasure",
                _ => "",
            }))
            .filter(|label| !label.is_empty())
    }
}
