//! The image that lies over everything else, at the canvas's own size: dots and moving bodies.

use wide::{f32x4, u32x4};

use super::{
    LANES, Projection, bodies,
    dots::{self, Style},
    look::Look,
    unit, whole,
};
use crate::{World, geometry::Silhouette, liquid::Stock};

/// How the liquid is shown, which decides what is left for the sprites to show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Showing {
    /// As itself, with the grains of sand on top.
    Liquid,
    /// In the colours of a chart.
    Chart,
    Dots,
}

impl Showing {
    fn style(self, stock: &Stock) -> Option<Style> {
        match self {
            _ if stock.particles.len() == 0 => None,
            _ if !stock.flows() => Some(Style::Dots),
            Self::Liquid => Look::of(stock).is_grainy().then_some(Style::Grains),
            Self::Chart => None,
            Self::Dots => Some(Style::Dots),
        }
    }
}

#[derive(Default)]
pub(crate) struct Sprites {
    sheet: Sheet,
    silhouette: Silhouette,
}

impl Sprites {
    /// Paints the world as it was `lag` seconds ago, filling `size` pixels: its dots and its moving bodies.
    /// The result is RGBA bytes with premultiplied alpha, or nothing if there is nothing to paint.
    pub fn paint(&mut self, size: [usize; 2], world: &World, showing: Showing, lag: f32) -> Option<&[u32]> {
        let stocks = || world.liquids.stocks.iter().filter_map(|stock| Some((stock, showing.style(stock)?)));
        let shown = || world.bodies.movers().filter(|body| !body.is_hidden);
        if stocks().next().is_none() && shown().next().is_none() {
            return None;
        }
        let sheet = &mut self.sheet;
        sheet.size = size;
        sheet.pixels.clear();
        sheet.pixels.resize(size[0] * size[1] + 3, 0);
        let projection = Projection::new(&world.solids, size, 0, lag);
        stocks().for_each(|(stock, style)| dots::paint(sheet, projection, &world.solids, stock, style));
        for body in shown() {
            bodies::paint(sheet, projection, body, &mut self.silhouette);
        }
        Some(&sheet.pixels[..size[0] * size[1]])
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    /// With three to spare at the end, for the last lanes.
    pixels: Vec<u32>,
    pub size: [usize; 2],
}

impl Sheet {
    /// Lays opaque `colours` over four pixels of a row, each by its `cover` from 0 to 1.
    #[inline(always)]
    pub fn lay(&mut self, column: usize, row: usize, colours: u32x4, cover: f32x4) {
        let inside = LANES.simd_lt(f32x4::splat((self.size[0] - column) as f32));
        let share = whole((unit(cover) & inside) * 256.0);
        let pixels = &mut self.pixels[row * self.size[0] + column..][..4];
        let under = u32x4::new([pixels[0], pixels[1], pixels[2], pixels[3]]);
        // Two channels at a time.
        let (even, rest) = (u32x4::splat(0x00ff_00ff), u32x4::splat(256) - share);
        let channels = |shift: u32| ((under >> shift) & even) * rest + ((colours >> shift) & even) * share;
        pixels.copy_from_slice((((channels(0) >> 8u32) & even) | (channels(8) & !even)).as_array());
    }
}
