//! Writing: the way back from a definition to JSON. Reading the result gives the same bits again.

use super::Json;

pub(crate) trait Write {
    /// `materials` are the world's names for them. Nothing stands for a key that is left out.
    fn write(&self, materials: &[&str]) -> Option<Json>;
}

pub(super) fn object(materials: &[&str], entries: &[(&str, &dyn Write)]) -> Option<Json> {
    let entries = entries.iter().filter_map(|(key, value)| Some(((*key).into(), value.write(materials)?)));
    Some(Json::Object(entries.collect()))
}
