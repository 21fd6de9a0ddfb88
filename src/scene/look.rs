//! How a scene is drawn. Nothing in the physics reads it.

use super::Color;

/// How a scene is drawn. The default is the tiled theme, lit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The backdrop, the ground and the light.
    pub theme: Theme,
    /// Of the liquid.
    pub shading: Shading,
    /// In place of the theme's.
    pub backdrop: Option<Color>,
    /// In place of the theme's.
    pub terrain: Option<Color>,
}

/// A backdrop, a ground and a light that go together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// A tiled wall.
    #[default]
    Tiles,
    /// Rock, underground.
    Cavern,
    /// An evening sky.
    Dusk,
    /// Daylight, over earth and grass.
    Meadow,
    /// A light page.
    Paper,
    /// Glowing lines in the dark.
    Neon,
}

/// How the liquid is coloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shading {
    /// With highlights, depth and foam.
    #[default]
    Lit,
    /// In exactly its material's or its dye's colour.
    Flat,
}
