//! What particles are made of.

/// Metres per second squared. The stored format fixes it, as the default gravity and in each default tension.
pub(super) const EARTH_GRAVITY: f64 = 9.81;

/// The coefficient of friction below which a material holds up no heap, and is treated as a liquid.
const LEAST_GRANULAR_FRICTION: f64 = 0.01;

/// Per second. A wave keeps half its height for nine seconds. It is about the least that settles a dam break in a 4 m
/// tank within a minute; more would weaken its blow on the far wall.
const DEFAULT_DAMPING: f64 = 0.15;

/// Per second. It takes the momentum out of a slide, so that a column which collapses stops near its angle of repose.
const SAND_DAMPING: f64 = 2.5;

/// Red, green and blue, in sRGB.
pub type Color = [u8; 3];

/// What a particle is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Material {
    /// Incompressible, and slips along walls.
    #[default]
    Water,
    /// Bounce off solids, and ignore all other particles.
    Beads,
    /// Floats on water.
    Oil,
    /// Creeps, and clings to walls.
    Honey,
    /// Pours, and heaps.
    Sand,
    /// A material of one's own, counted from 0 in the order of their first [`Recipe`].
    Custom(u8),
}

impl Material {
    /// The name of each built-in material, in index order.
    pub(crate) const NAMED: [(&str, Self); 5] = [
        ("water", Self::Water),
        ("beads", Self::Beads),
        ("oil", Self::Oil),
        ("honey", Self::Honey),
        ("sand", Self::Sand),
    ];

    /// Its place among a world's [names](crate::World::material_names).
    pub fn index(self) -> usize {
        match self {
            Self::Water => 0,
            Self::Beads => 1,
            Self::Oil => 2,
            Self::Honey => 3,
            Self::Sand => 4,
            Self::Custom(own) => Self::NAMED.len() + usize::from(own),
        }
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self::NAMED.get(index).map_or_else(|| Self::Custom((index - Self::NAMED.len()) as u8), |named| named.1)
    }

    /// The names that a world has after these recipes, in index order.
    pub(crate) fn names_after(recipes: &[Recipe]) -> Vec<&str> {
        let mut names = Self::NAMED.map(|named| named.0).to_vec();
        for recipe in recipes.iter().take(crate::limits::MATERIALS) {
            if !names.contains(&recipe.name.as_str()) {
                names.push(&recipe.name);
            }
        }
        names
    }
}

/// How a material behaves and looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Properties {
    /// Kilograms per cubic metre.
    pub density: f64,
    /// Pascal seconds.
    pub viscosity: f64,
    /// The coefficient of friction between its grains, and against solids.
    pub friction: f64,
    /// Of its surface against the air, in newtons per metre.
    pub tension: f64,
    /// The share of its speed that a lone drop or a bead keeps in a bounce.
    pub restitution: f64,
    /// Per second: the rate at which it loses speed while it bears weight. In free flight it loses none.
    pub damping: f64,
    /// Where it is not dyed.
    pub color: Color,
}

/// Makes a material, or changes the one of that name. What is left out stays as it was, or for a new
/// material as water is by default. [`Properties`] gives the units.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// Any text.
    pub name: String,
    /// From 50 to 20,000.
    pub density: Option<f64>,
    /// From 0 to 10¹².
    pub viscosity: Option<f64>,
    /// From 0 to 2.
    pub friction: Option<f64>,
    /// From 0 to 10¹⁵.
    pub tension: Option<f64>,
    /// From 0 to 1.
    pub restitution: Option<f64>,
    /// From 0 to 1,000.
    pub damping: Option<f64>,
    /// Any colour.
    pub color: Option<Color>,
}

impl Recipe {
    /// One that changes nothing.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Takes on what a later one for the same material gives.
    pub(crate) fn merge(&mut self, later: &Self) {
        self.density = later.density.or(self.density);
        self.viscosity = later.viscosity.or(self.viscosity);
        self.friction = later.friction.or(self.friction);
        self.tension = later.tension.or(self.tension);
        self.restitution = later.restitution.or(self.restitution);
        self.damping = later.damping.or(self.damping);
        self.color = later.color.or(self.color);
    }

    /// One that gives every property.
    #[cfg(meniscus_js)]
    pub(crate) fn of(name: &str, properties: Properties) -> Self {
        Self {
            name: name.into(),
            density: Some(properties.density),
            viscosity: Some(properties.viscosity),
            friction: Some(properties.friction),
            tension: Some(properties.tension),
            restitution: Some(properties.restitution),
            damping: Some(properties.damping),
            color: Some(properties.color),
        }
    }
}

impl Properties {
    /// A material before any recipe. Real tension would not show at a game's scale, so it is given by
    /// its capillary length on Earth, in particle spacings.
    pub(crate) fn by_default(material: Material, spacing: f64) -> Self {
        let (density, viscosity, friction, capillary, restitution, color) = match material {
            Material::Water | Material::Custom(_) => (1000.0, 0.0, 0.0, 0.95, 0.0, [0x1a, 0x8c, 0xd8]),
            Material::Beads => (1000.0, 0.0, 0.1, 0.0, 0.7, [0x29, 0x73, 0xff]),
            Material::Oil => (800.0, 0.5, 0.0, 0.95, 0.0, [0xe6, 0xdc, 0x55]),
            Material::Honey => (1400.0, 800.0, 0.0, 2.25, 0.0, [0xe8, 0x8c, 0x08]),
            Material::Sand => (1600.0, 0.0, 0.5, 0.0, 0.0, [0xdc, 0xb8, 0x7c]),
        };
        let capillary_length: f64 = capillary * spacing;
        let tension = density * EARTH_GRAVITY * capillary_length * capillary_length;
        let damping = match material {
            Material::Beads | Material::Honey => 0.0,
            Material::Sand => SAND_DAMPING,
            _ => DEFAULT_DAMPING,
        };
        Self { density, viscosity, friction, tension, restitution, damping, color }
    }

    pub(crate) fn is_granular(&self) -> bool {
        self.friction >= LEAST_GRANULAR_FRICTION
    }

    pub(crate) fn with(self, recipe: &Recipe) -> Self {
        Self {
            density: recipe.density.unwrap_or(self.density),
            viscosity: recipe.viscosity.unwrap_or(self.viscosity),
            friction: recipe.friction.unwrap_or(self.friction),
            tension: recipe.tension.unwrap_or(self.tension),
            restitution: recipe.restitution.unwrap_or(self.restitution),
            damping: recipe.damping.unwrap_or(self.damping),
            color: recipe.color.unwrap_or(self.color),
        }
    }
}
