//! The calls that the host's world answers as it stands. The device catches up with them before its next work.

use glam::{DVec2, Vec2};

use super::world::GpuWorld;
use crate::{
    BodyId, BodyState, ContactEvent, Drain, DrainId, Error, Joint, JointId, Look, Material, Operation, Pin, Properties,
    Push, RayHit, Stir, Tap, TapId,
};

macro_rules! forward {
    ($(fn $name:ident(&$($mut:ident)?; $($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        impl GpuWorld {
            $(
                #[doc = concat!("See [`World::", stringify!($name), "`](crate::World::", stringify!($name), ").")]
                pub fn $name(&$($mut)? self, $($argument: $type),*) -> $result {
                    self.host.$name($($argument),*)
                }
            )*
        }
    };
}

forward! {
    fn size(&;) -> DVec2;
    fn spacing(&;) -> f64;
    fn look(&;) -> Look;
    fn gravity(&;) -> DVec2;
    fn set_gravity(&mut; gravity: impl Into<DVec2>) -> Result<(), Error>;
    fn stir(&mut; stir: Stir) -> Result<(), Error>;
    fn push_liquid(&mut; push: &Push) -> Result<(), Error>;
    fn material(&; material: Material) -> Result<Properties, Error>;
    fn material_names(&;) -> Vec<&str>;

    fn edit_terrain(&mut; operation: &Operation) -> Result<(), Error>;
    fn terrain_outlines(&;) -> Result<Vec<Vec<Vec2>>, Error>;
    fn distance(&; point: impl Into<DVec2>) -> f64;
    fn normal(&; point: impl Into<DVec2>) -> DVec2;
    fn raycast(&; from: impl Into<DVec2>, to: impl Into<DVec2>) -> Result<Option<RayHit>, Error>;

    fn taps(&;) -> impl Iterator<Item = TapId> + '_;
    fn tap(&; id: TapId) -> Result<&Tap, Error>;
    fn remove_tap(&mut; id: TapId) -> Result<(), Error>;
    fn drains(&;) -> impl Iterator<Item = DrainId> + '_;
    fn drain(&; id: DrainId) -> Result<&Drain, Error>;
    fn add_drain(&mut; drain: &Drain) -> Result<DrainId, Error>;
    fn set_drain(&mut; id: DrainId, drain: &Drain) -> Result<(), Error>;
    fn remove_drain(&mut; id: DrainId) -> Result<(), Error>;

    fn bodies(&;) -> impl Iterator<Item = BodyId> + '_;
    fn body(&; id: BodyId) -> Result<BodyState, Error>;
    fn body_outlines(&; id: BodyId) -> Result<Vec<Vec<Vec2>>, Error>;
    fn remove_body(&mut; id: BodyId) -> Result<(), Error>;
    fn contact_events(&;) -> &[ContactEvent];
    fn skipped_pair_count(&;) -> usize;
    fn set_body_velocity(&mut; id: BodyId, velocity: impl Into<DVec2>, angular_velocity: f64) -> Result<(), Error>;
    fn set_body_pose(&mut; id: BodyId, position: impl Into<DVec2>, angle: f64) -> Result<(), Error>;
    fn move_body(&mut; id: BodyId, position: impl Into<DVec2>, angle: f64) -> Result<(), Error>;
    fn set_body_pin(&mut; id: BodyId, pin: Option<Pin>) -> Result<(), Error>;
    fn apply_force(&mut; id: BodyId, force: impl Into<DVec2>, point: Option<DVec2>) -> Result<(), Error>;
    fn apply_impulse(&mut; id: BodyId, impulse: impl Into<DVec2>, point: Option<DVec2>) -> Result<(), Error>;

    fn joints(&;) -> impl Iterator<Item = JointId> + '_;
    fn joint(&; id: JointId) -> Result<Joint<BodyId>, Error>;
    fn add_joint(&mut; joint: &Joint<BodyId>) -> Result<JointId, Error>;
    fn set_joint(&mut; id: JointId, joint: &Joint<BodyId>) -> Result<(), Error>;
    fn remove_joint(&mut; id: JointId) -> Result<(), Error>;
    fn broken_joints(&;) -> &[JointId];
}
