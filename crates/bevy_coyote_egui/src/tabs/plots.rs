//! Height and speed over the recording.

use bevy_egui::egui::{self, Color32};
use egui_plot::{AxisHints, GridInput, GridMark, Line, MarkerShape, Plot, PlotUi, Points, VLine};

use crate::{
    Lab,
    lab::{presses::misses, recording::Frame},
    world::{ghost::GHOST, trail},
};

const HEIGHT: f32 = 105.0;
const ACROSS: Color32 = Color32::from_rgb(255, 214, 102);
const UP: Color32 = Color32::from_rgb(140, 200, 255);
const MISS: Color32 = Color32::from_rgb(255, 110, 110);

pub(crate) fn show(ui: &mut egui::Ui, lab: &Lab) {
    let (frames, cursor) = (&lab.recording.frames, lab.playback.cursor(&lab.recording));
    let Some(last) = frames.back() else { return drop(ui.weak("Nothing has been recorded yet.")) };
    let tile = last.rules.tuning().tile_size;
    let point = |index: usize, value: f32| {
        [
            f64::from((index as f32 + 1.0 - frames.len() as f32) * last.seconds()),
            f64::from(value / tile),
        ]
    };
    let series = |value: fn(&Frame) -> f32, is_wanted: &dyn Fn(usize, &Frame) -> bool| {
        let wanted = frames
            .iter()
            .enumerate()
            .filter(|(index, frame)| is_wanted(*index, frame) && value(frame).is_finite());
        wanted.map(|(index, frame)| point(index, value(frame))).collect::<Vec<_>>()
    };
    let missed = misses(frames);
    let mark = |plot: &mut PlotUi, value: fn(&Frame) -> f32| {
        let marks: [(_, _, _, &dyn Fn(usize, &Frame) -> bool); 3] = [
            ("jump", MarkerShape::Up, Color32::LIGHT_GREEN, &|_, frame| frame.jumped),
            ("landing", MarkerShape::Down, Color32::WHITE, &|_, frame| frame.landed()),
            ("press that did nothing", MarkerShape::Cross, MISS, &|index, _| {
                missed.iter().any(|miss| miss.frame == index)
            }),
        ];
        for (name, shape, color, is_marked) in marks {
            plot.points(
                Points::new(name, series(value, is_marked)).shape(shape).color(color).radius(4.0),
            );
        }
        if let Some(cursor) = cursor {
            plot.vline(VLine::new("rewound to", point(cursor, 0.0)[0]).color(GHOST));
        }
    };
    let everywhere = |_, _: &Frame| true;

    ui.label("Height in tiles, with ⏶ jumps and ⏷ landings");
    plot("height").include_x(-10.0).show(ui, |plot| {
        plot.line(
            Line::new("height", series(|frame| frame.own_position().y, &everywhere))
                .color(trail::RECORDED),
        );
        let ghost = (cursor.unwrap_or(0)..).zip(lab.ghost_path()).map(|(index, &place)| {
            let falls = frames.get(index).unwrap_or(last).before.body.falls;
            point(index, falls.to_body(place).y)
        });
        plot.line(
            Line::new("ghost", ghost.collect::<Vec<_>>())
                .color(GHOST)
                .style(egui_plot::LineStyle::dashed_dense()),
        );
        mark(plot, |frame| frame.own_position().y);
    });
    ui.horizontal(|ui| {
        ui.label("Speed in tiles a second:");
        ui.colored_label(ACROSS, "across");
        ui.colored_label(UP, "up");
    });
    plot("speed").include_x(-10.0).show(ui, |plot| {
        plot.line(
            Line::new("across", series(|frame| frame.own_velocity().x, &everywhere))
                .color(ACROSS)
                .width(2.5),
        );
        plot.line(Line::new("up", series(|frame| frame.own_velocity().y, &everywhere)).color(UP));
        mark(plot, |frame| frame.own_velocity().y);
    });
}

/// Says why the last press that did nothing did nothing.
pub(crate) fn last_miss(ui: &mut egui::Ui, lab: &Lab) {
    let frames = &lab.recording.frames;
    if let Some(miss) = misses(frames).pop() {
        let seconds = (frames.len() - miss.frame) as f32 * frames[miss.frame].seconds();
        ui.colored_label(MISS, format!("{seconds:.1} s ago: {}", miss.reason));
    }
}

pub(super) fn plot(id: &str) -> Plot<'static> {
    let plot = Plot::new(id).height(HEIGHT).include_x(0.0);
    let plot = plot
        .x_grid_spacer(even_marks)
        .y_grid_spacer(even_marks)
        .custom_x_axes(vec![AxisHints::new_x().label_spacing(10.0..=12.0)])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(8.0..=10.0).min_thickness(24.0)]);
    plot.allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
}

/// The plots are too small for the usual powers of ten to label more than zero.
fn even_marks(GridInput { bounds: (least, most), .. }: GridInput) -> Vec<GridMark> {
    let rough = (most - least) / 6.0;
    let power = 10_f64.powf(rough.log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0]
        .map(|step| step * power)
        .into_iter()
        .find(|&step| step >= rough)
        .unwrap_or(1.0);
    let values = (0..8).map(|index| ((least / step_size).ceil() + f64::from(index)) * step_size);
    values.filter(|&value| value <= most).map(|value| GridMark { value, step_size }).collect()
}
