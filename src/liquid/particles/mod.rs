//! How particles are stored, and picked out by shape.

pub(crate) mod chunks;
pub(crate) mod dye;
pub(crate) mod id_index;
pub(crate) mod list;
pub(crate) mod motion;
pub(crate) mod selection;
pub(crate) mod set;
pub(crate) mod stored;
