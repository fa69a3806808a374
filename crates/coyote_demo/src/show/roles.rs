//! Shows what is unsure in the level, and saves the roles that are picked to its mapping.

use bevy::prelude::*;
use bevy_coyote_egui::{
    bevy_egui::{EguiContexts, EguiPrimaryContextPass},
    egui::{self, Color32, Pos2},
};
use bevy_coyote_levels::{Level, LevelCategory, Role, SpawnedLevel};

use super::view::View;
use crate::{menu::Menu, own_level::OwnLevel, stage::Current};

const UNSURE: Color32 = Color32::from_rgb(255, 140, 40);
const CHOSEN: Color32 = Color32::WHITE;
const WIDTH: f32 = 270.0;
/// For one category, as a vast level may have millions.
const MOST_DRAWN: usize = 5000;
const MOST_CLICKED: usize = 4;

#[derive(Resource, Default)]
struct Picker {
    /// For each category that is solid or unsure. Finding them takes a pass over their layer.
    areas: Vec<Vec<Rect>>,
    clicked: Option<Vec2>,
    hovered: Option<usize>,
    outcome: Option<Result<String, String>>,
}

/// What the user says of a name in the mapping.
#[derive(Clone, Copy)]
enum Answer {
    Role(Option<Role>),
    Auto,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picker>().add_systems(
        EguiPrimaryContextPass,
        (find_areas, show.run_if(not(resource_exists::<Menu>))).chain(),
    );
}

fn find_areas(
    level: Single<&SpawnedLevel, (With<Current>, Or<(Changed<SpawnedLevel>, Added<Current>)>)>,
    mut picker: ResMut<Picker>,
    mut last_name: Local<String>,
) {
    let areas = level.categories.iter().map(|category| {
        let is_drawn = category.doubt.is_some() || category.role.is_some();
        if is_drawn { category.areas() } else { Vec::new() }
    });
    picker.areas = areas.collect();
    if std::mem::replace(&mut *last_name, level.full_name()) != *last_name {
        picker.clicked = None;
    }
}

fn show(
    mut contexts: EguiContexts,
    mut picker: ResMut<Picker>,
    mut own: ResMut<OwnLevel>,
    room: Single<(&SpawnedLevel, &Transform), With<Current>>,
    view: Res<View>,
    camera: Single<(&Camera, &GlobalTransform)>,
) -> Result {
    let (context, (camera, eye), level, corner) =
        (contexts.ctx_mut()?, *camera, room.0, room.1.translation.xy());
    let per_point = view.scale_factor / context.pixels_per_point();
    let on_screen = |point: Vec2| {
        let place = camera.world_to_viewport(eye, (corner + point).extend(0.0)).unwrap_or_default();
        Pos2::from((place * per_point).to_array())
    };
    picker.draw_marks(&context.layer_painter(egui::LayerId::background()), level, on_screen);
    let click = context
        .input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
    let is_on_game =
        |at: &Pos2| context.layer_id_at(*at).is_none_or(|id| id.order == egui::Order::Background);
    if let Some(at) = click.filter(is_on_game) {
        picker.clicked = camera
            .viewport_to_world_2d(eye, vec2(at.x, at.y) / per_point)
            .ok()
            .map(|at| at - corner);
    }

    let title = format!("Roles: {} unsure", level.unsure().len());
    let window = egui::Window::new(title).id(egui::Id::new("roles")).resizable(false);
    let mut answer = None;
    window.default_pos([8.0, 64.0]).default_width(WIDTH).show(context, |ui| {
        ui.set_width(WIDTH);
        answer = picker.show_contents(ui, level);
    });
    if let Some((name, answer)) = answer {
        let saved = own.edit_mapping(level, |text| match answer {
            Answer::Role(role) => text.set(&name, role),
            Answer::Auto => text.reset(&name),
        });
        let (path, is_named) = (own.mapping_for(level), level.mapping_file.is_some());
        let advice = if is_named {
            ""
        } else {
            " For your game and `coyote`, name it in the level's `mapping` property."
        };
        picker.outcome = Some(saved.map(|()| format!("Saved to {}.{advice}", path.display())));
    }
    Ok(())
}

impl Picker {
    fn show_contents(&mut self, ui: &mut egui::Ui, level: &Level) -> Option<(String, Answer)> {
        let is_listed = !level.unsure().is_empty();
        if is_listed || self.clicked.is_some() {
            self.show_map(ui, level);
        }
        let (mut answer, clicked) = (None, self.clicked_in(level));
        self.hovered = None;
        let height = 0.4 * ui.ctx().content_rect().height();
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
            ui,
            |ui| {
                ui.label(if clicked.is_empty() {
                    "Click a thing to pick its role."
                } else {
                    "Clicked"
                });
                for &index in &clicked {
                    answer = answer.take().or(self.show_row(ui, level, index, "clicked"));
                }
                for tile in
                    self.clicked.iter().flat_map(|&at| level.tiles_at(at)).take(MOST_CLICKED)
                {
                    let name = format!("{}/{}", tile.layer, tile.number);
                    if tile.class.is_empty()
                        && clicked.iter().all(|&index| level.categories[index].name != name)
                    {
                        let picked =
                            row(ui, &name, tile.role, "This one kind of tile.", "tile").inner;
                        answer = answer.take().or(picked.map(|picked| (name, picked)));
                    }
                }
                if is_listed {
                    ui.colored_label(UNSURE, "Unsure");
                }
                for index in 0..level.unsure().len() {
                    answer = answer.take().or(self.show_row(ui, level, index, "unsure"));
                }
            },
        );
        match &self.outcome {
            Some(Ok(news)) => _ = ui.label(news),
            Some(Err(fault)) => _ = ui.colored_label(ui.visuals().error_fg_color, fault),
            None => {}
        }
        answer
    }

    fn show_row(
        &mut self,
        ui: &mut egui::Ui,
        level: &Level,
        index: usize,
        list: &str,
    ) -> Option<(String, Answer)> {
        let category = &level.categories[index];
        let help = format!("{category}\n{}", category.explanation());
        let row = ui.push_id(index, |ui| row(ui, &category.name, category.role, &help, list)).inner;
        if row.response.contains_pointer() {
            self.hovered = Some(index);
        }
        Some((category.name.clone(), row.inner?))
    }

    /// The smallest first.
    fn clicked_in(&self, level: &Level) -> Vec<usize> {
        let size_of = |category: &LevelCategory| {
            Some(
                category.area_at(self.clicked?, 0.25 * level.tile_size.y)?.size().element_product(),
            )
        };
        let sizes = level.categories.iter().enumerate();
        let mut found: Vec<_> = sizes.filter_map(|(index, c)| Some((size_of(c)?, index))).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, index)| index).take(MOST_CLICKED).collect()
    }

    /// The whole level, as most of it is off the screen.
    fn show_map(&mut self, ui: &mut egui::Ui, level: &Level) {
        let scale = (vec2(WIDTH, 0.5 * WIDTH) / level.size.max(level.tile_size)).min_element();
        let size = egui::Vec2::from((scale * level.size).to_array());
        let (response, painter) = ui.allocate_painter(size, egui::Sense::CLICK);
        let corner = response.rect.left_bottom();
        let on_map = |point: Vec2| corner + scale * egui::vec2(point.x, -point.y);
        painter.rect_filled(response.rect, 0.0, Color32::from_gray(20));
        for (category, areas) in level.categories.iter().zip(&self.areas) {
            let color = match category.role {
                Some(Role::Hazard) => Color32::from_rgb(200, 60, 50),
                Some(role) if role.is_solid() => Color32::from_gray(110),
                Some(_) => Color32::from_rgb(90, 170, 120),
                None => continue,
            };
            for area in boxes(areas, &painter, on_map) {
                painter.rect_filled(area, 0.0, color);
            }
        }
        self.draw_marks(&painter, level, on_map);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.clicked = Some(vec2(at.x - corner.x, corner.y - at.y) / scale);
        }
    }

    fn draw_marks(&self, painter: &egui::Painter, level: &Level, place: impl Fn(Vec2) -> Pos2) {
        let unsure = (0..level.unsure().len()).map(|index| (index, UNSURE));
        for (index, color) in unsure.chain(self.hovered.map(|index| (index, CHOSEN))) {
            for area in boxes(self.areas.get(index).map_or(&[], Vec::as_slice), painter, &place) {
                let (fill, line) = (color.gamma_multiply(0.12), (1.0, color.gamma_multiply(0.8)));
                painter.rect(area, 0.0, fill, line, egui::StrokeKind::Inside);
            }
        }
        if let Some(at) = self.clicked {
            painter.circle_stroke(place(at), 4.0, (1.5, CHOSEN));
        }
    }
}

/// Those that can be seen, and none too small to see.
fn boxes(
    areas: &[Rect],
    painter: &egui::Painter,
    place: impl Fn(Vec2) -> Pos2,
) -> impl Iterator<Item = egui::Rect> {
    let placed = areas.iter().map(move |area| {
        let area = egui::Rect::from_two_pos(place(area.min), place(area.max));
        egui::Rect::from_center_size(area.center(), area.size().max(egui::Vec2::splat(2.0)))
    });
    placed.filter(|area| area.intersects(painter.clip_rect())).take(MOST_DRAWN)
}

fn row(
    ui: &mut egui::Ui,
    name: &str,
    role: Option<Role>,
    help: &str,
    list: &str,
) -> egui::InnerResponse<Option<Answer>> {
    let word = |role: Option<Role>| role.map_or("ignore", Role::name);
    ui.horizontal(|ui| {
        let mut answer = None;
        let choices = egui::ComboBox::from_id_salt((list, name)).selected_text(word(role));
        choices.width(90.0).height(400.0).show_ui(ui, |ui| {
            for choice in Role::ALL.iter().copied().map(Some).chain([None]) {
                if ui.selectable_label(choice == role, word(choice)).clicked() {
                    answer = Some(Answer::Role(choice));
                }
            }
            if ui.selectable_label(false, "auto").clicked() {
                answer = Some(Answer::Auto);
            }
        });
        if list == "unsure" && ui.button("OK").on_hover_text("This role is right.").clicked() {
            answer = Some(Answer::Role(role));
        }
        ui.add(egui::Label::new(name).truncate()).on_hover_text(help);
        answer
    })
}
