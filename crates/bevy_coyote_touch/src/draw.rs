//! The controls as UI nodes.

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    controls::TouchControls,
    fingers::Fingers,
    layout::{Disc, Layout},
};

/// The stick's ring, its knob, and then the buttons.
const PARTS: usize = 2 + TouchControls::MAX_BUTTONS;

/// A node that shows one part of a [`TouchControls`].
#[derive(Component)]
#[relationship(relationship_target = Parts)]
#[require(Node, GlobalZIndex(1))]
pub(crate) struct PartOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = PartOf, linked_spawn)]
pub(crate) struct Parts(Vec<Entity>);

pub(crate) fn draw(
    mut commands: Commands,
    window: Single<&Window, With<PrimaryWindow>>,
    scale: Option<Res<UiScale>>,
    all: Query<(Entity, &TouchControls, &Fingers, &Gamepad, Option<&Parts>)>,
    mut nodes: Query<(&mut Node, &mut BackgroundColor, &Children)>,
    mut labels: Query<(&mut Text, &mut TextFont)>,
) {
    let scale = scale.map_or(1.0, |scale| scale.0);
    for (entity, controls, fingers, pad, parts) in &all {
        let Some(parts) = parts else {
            for _ in 0..PARTS {
                let hidden = Node { display: Display::None, ..default() };
                let label = (Text::default(), TextLayout::no_wrap());
                let rim = BorderColor::all(Color::WHITE.with_alpha(0.5));
                commands.spawn((PartOf(entity), hidden, rim, children![label]));
            }
            continue;
        };
        let layout = Layout::new(controls, &window);
        let (centre, reach) =
            (fingers.stick.map_or(layout.stick.centre, |own| own.1), layout.stick.radius);
        let knob = centre + reach * pad.left_stick() * vec2(1.0, -1.0);
        let stick = [
            (Disc { centre, radius: 1.6 * reach }, "", false),
            (Disc { centre: knob, radius: 0.7 * reach }, "", fingers.stick.is_some()),
        ];
        let buttons = layout.buttons.iter().zip(&controls.buttons);
        let buttons =
            buttons.map(|(&disc, own)| (disc, own.label.as_str(), pad.pressed(own.button)));
        let is_shown = controls.is_in_use && controls.is_enabled;
        let mut shown = stick.into_iter().chain(buttons).filter(|_| is_shown);

        for &part in &parts.0 {
            let Ok((mut node, mut fill, children)) = nodes.get_mut(part) else { continue };
            let Some((disc, label, is_held)) = shown.next() else {
                node.set_if_neq(Node { display: Display::None, ..default() });
                continue;
            };
            node.set_if_neq(circle(disc, scale));
            let color = if is_held { Color::WHITE } else { Color::BLACK };
            fill.set_if_neq(BackgroundColor(color.with_alpha(0.3)));
            if let Some(Ok((mut text, mut font))) = children.first().map(|&own| labels.get_mut(own))
            {
                text.set_if_neq(Text::new(label));
                font.set_if_neq(controls.font.clone());
            }
        }
    }
}

fn circle(Disc { centre, radius }: Disc, scale: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px((centre.x - radius) / scale),
        top: px((centre.y - radius) / scale),
        width: px(2.0 * radius / scale),
        height: px(2.0 * radius / scale),
        border: UiRect::all(px(2.0 / scale)),
        border_radius: BorderRadius::MAX,
        align_items: AlignItems::Center,
        justify_content: JustifyContent::Center,
        ..default()
    }
}
