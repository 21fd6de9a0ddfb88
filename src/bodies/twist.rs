//! The velocity of a rigid body in the plane, and how an impulse changes it.

use std::ops::{Add, Mul, Sub};

use glam::DVec2;

/// A velocity and a spin, or an impulse and its moment, about a body's origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Twist {
    pub linear: DVec2,
    pub angular: f64,
}

impl Twist {
    /// An impulse that acts `arm` from the origin.
    pub fn of_impulse(impulse: DVec2, arm: DVec2) -> Self {
        Self { linear: impulse, angular: arm.perp_dot(impulse) }
    }

    /// The work of an impulse at a velocity.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f64 {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// The velocity `arm` from the origin.
    pub fn at(self, arm: DVec2) -> DVec2 {
        self.linear + arm.perp() * self.angular
    }
}

impl Add for Twist {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl Sub for Twist {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl Mul<f64> for Twist {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { linear: self.linear * factor, angular: self.angular * factor }
    }
}

/// One over the mass and over the moment of inertia: zero for each way in which a body cannot be pushed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct InverseMass {
    pub linear: f64,
    pub angular: f64,
}

impl InverseMass {
    /// Whether the body can be pushed in any way.
    #[inline(always)]
    pub fn is_positive(self) -> bool {
        self.angular > 0.0 || self.linear > 0.0
    }

    pub fn response(self, impulse: Twist) -> Twist {
        Twist { linear: impulse.linear * self.linear, angular: impulse.angular * self.angular }
    }
}
