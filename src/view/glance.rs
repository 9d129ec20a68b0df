//! The first layer of an entry: what is read aloud, with what can be looked at in bold.

use super::{Key, Line};
use crate::dungeon::{Creature, Place};
use crate::tables::Beast;
use crate::words::sentence;

impl Key<'_> {
    /// Its creatures come first, as they would for those who open the door.
    pub(super) fn glance(&self, place: &Place) -> Line {
        let parts = [self.company(place), without_creatures(place)];
        Line::joined(parts.into_iter().filter(|part| !part.0.is_empty()), " ")
    }

    pub(super) fn company(&self, place: &Place) -> Line {
        Line::joined(place.at_large().filter_map(|band| self.band_at_a_glance(&band)), " ")
    }

    /// None for creatures that are not seen for what they are.
    fn band_at_a_glance(&self, band: &Creature) -> Option<Line> {
        let seen = band.as_seen()?;
        let verb = if band.count == 1 { "is" } else { "are" };
        let words = match band.activity(&Beast::named(&self.rules.tables, &band.name)) {
            doing if doing.is_empty() => format!("{seen} {verb} here"),
            doing if doing == band.doing => format!("{seen} {verb} {doing}"),
            doing => format!("{seen} {verb} here, {doing}"),
        };
        Some(Line::default().plain(sentence(&words)))
    }
}

pub(super) fn without_creatures(place: &Place) -> Line {
    let own = place.things.iter().find(|thing| thing.seen.is_empty() && thing.named_at.is_some());
    let name = own.map_or("", |thing| &thing.name);
    let description = with_name_in_bold(place.setting(), name, own.and_then(|it| it.named_at));
    let things = place.things.iter().map(|it| with_name_in_bold(&it.seen, &it.name, it.named_at));
    let things =
        things.chain(place.stock.sign.iter().map(|it| with_name_in_bold(&it.seen, "", None)));
    let things = Line::joined(things.filter(|part| !part.0.is_empty()), " ");
    let parts = [description, things].into_iter().filter(|part| !part.0.is_empty());
    Line::joined(parts, place.after_its_setting())
}

pub(super) fn with_name_in_bold(text: &str, name: &str, start: Option<usize>) -> Line {
    let parts = start.and_then(|start| {
        let (before, rest) = text.split_at_checked(start)?;
        Some((before, rest.split_at_checked(name.len())?))
    });
    match parts {
        _ if text.is_empty() => Line::default(),
        None => Line::default().plain(text),
        Some((before, (name, after))) => Line::default().plain(before).strong(name).plain(after),
    }
}
