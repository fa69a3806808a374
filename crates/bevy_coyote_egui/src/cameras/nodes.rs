//! Camera images that are shown by Bevy's UI.

use bevy::{ecs::system::SystemParam, math::Affine2, prelude::*, ui::VisualBox};

use super::{lens::Screen, stretch};

#[derive(SystemParam)]
pub(super) struct Nodes<'w, 's> {
    nodes: Query<
        'w,
        's,
        (
            Entity,
            AnyOf<(&'static ImageNode, &'static ViewportNode)>,
            (&'static ComputedNode, &'static UiGlobalTransform, &'static ComputedUiTargetCamera),
        ),
    >,
    cameras: Query<'w, 's, &'static Camera>,
}

impl Nodes<'_, '_> {
    /// The nodes that show `image`, which `source` draws to.
    pub fn showing(
        &self,
        source: Entity,
        image: AssetId<Image>,
        whole: Rect,
    ) -> impl Iterator<Item = (Entity, Screen)> {
        self.nodes.iter().filter_map(move |(entity, shown, (node, transform, viewer))| {
            let (crop, from_image) = match shown {
                (Some(picture), _) if picture.image.id() == image => mapping(picture, node, whole),
                (_, Some(viewport)) if viewport.camera == Some(source) => {
                    (whole, stretch(whole, Vec2::ZERO, node.size()))
                }
                _ => return None,
            };
            let viewer = viewer.get()?;
            let corner = self.cameras.get(viewer).ok()?.physical_viewport_rect()?.min.as_vec2();
            let from_image = Affine2::from_translation(corner) * transform.affine() * from_image;
            Some((entity, Screen { viewer, entity: None, crop, from_image }))
        })
    }
}

fn mapping(picture: &ImageNode, node: &ComputedNode, whole: Rect) -> (Rect, Affine2) {
    let frame = match picture.visual_box {
        VisualBox::ContentBox => node.content_box(),
        VisualBox::PaddingBox => node.padding_box(),
        VisualBox::BorderBox => node.border_box(),
    };
    let size = match picture.image_mode {
        NodeImageMode::Auto => whole.size() * (frame.size() / whole.size()).min_element(),
        _ => frame.size(),
    };
    let crop = picture.rect.unwrap_or(whole);
    let flips = Vec2::select(BVec2::new(picture.flip_x, picture.flip_y), -Vec2::ONE, Vec2::ONE);
    (crop, stretch(crop, frame.center(), flips * size))
}
