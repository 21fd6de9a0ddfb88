//! External forces on particles: stirs, pushes and blasts. Each tells the CFL condition of the speeds that it makes.

pub(crate) mod blast;
pub(crate) mod push;
pub(crate) mod stir;
