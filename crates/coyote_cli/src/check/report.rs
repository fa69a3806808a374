//! `coyote check --report`: one HTML file, which needs no other.

use std::io;

use bevy::prelude::*;
use quick_xml::{
    Writer,
    events::{BytesText, Event},
};

use super::{Outcome, map, rows::Row, text};
use crate::{
    failure::printable,
    svg::{Xml, path_data, write_element},
};

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");
/// Nothing is fetched, whatever a level's names hold.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(super) fn write(outcomes: &[Outcome]) -> io::Result<String> {
    let mut writer = Writer::new(b"<!doctype html>\n".to_vec());
    writer.create_element("html").with_attribute(("lang", "en")).write_inner_content(|writer| {
        writer.create_element("meta").with_attribute(("charset", "utf-8")).write_empty()?;
        let policy = [("http-equiv", "Content-Security-Policy"), ("content", POLICY)];
        writer.create_element("meta").with_attributes(policy).write_empty()?;
        let viewport = [("name", "viewport"), ("content", "width=device-width, initial-scale=1")];
        writer.create_element("meta").with_attributes(viewport).write_empty()?;
        let names: Vec<_> = outcomes.iter().map(|outcome| outcome.job.scene.name()).collect();
        write_element(writer, "title", &[], &format!("coyote check: {}", names.join(", ")))?;
        write_code(writer, "style", STYLE)?;
        if outcomes.len() > 1 {
            writer.create_element("nav").write_inner_content(|writer| {
                outcomes.iter().enumerate().try_for_each(|(number, outcome)| {
                    let words = format!(
                        "{}: {}",
                        outcome.job.scene.name(),
                        text::verdict_words(outcome.reached.verdict)
                    );
                    write_element(writer, "a", &[("href", &format!("#level-{number}"))], &words)
                })
            })?;
        }
        for (number, outcome) in outcomes.iter().enumerate() {
            let section = writer
                .create_element("section")
                .with_attribute(("id", format!("level-{number}").as_str()));
            section.write_inner_content(|writer| write_level(writer, outcome))?;
        }
        write_code(writer, "script", SCRIPT)
    })?;
    String::from_utf8(writer.into_inner()).map(|text| text + "\n").map_err(io::Error::other)
}

fn write_code(writer: &mut Xml, tag: &str, code: &str) -> io::Result<()> {
    let element = writer.create_element(tag);
    element
        .write_inner_content(|writer| {
            writer.write_event(Event::Text(BytesText::from_escaped(code)))
        })
        .map(drop)
}

fn write_level(writer: &mut Xml, outcome: &Outcome) -> io::Result<()> {
    let rows: Vec<Row> = text::rows(outcome).into_iter().chain(room_rows(outcome)).collect();
    writer.create_element("aside").write_inner_content(|writer| {
        write_element(writer, "h1", &[], &outcome.job.scene.title())?;
        write_element(
            writer,
            "p",
            &[("class", outcome.reached.verdict.name())],
            &text::headline(outcome),
        )?;
        if let Some(route) = &outcome.reached.route {
            write_replay(writer, &outcome.job.replay_text(route))?;
        }
        for rows in rows.chunk_by(|a, b| a.heading == b.heading) {
            if !rows[0].heading.is_empty() {
                write_element(writer, "h2", &[], rows[0].heading)?;
            }
            let list = writer.create_element("ul");
            list.write_inner_content(|writer| {
                rows.iter().try_for_each(|row| write_row(writer, row))
            })?;
        }
        Ok(())
    })?;
    let picture = map::draw(outcome);
    let figure = writer.create_element("figure").write_inner_content(|writer| {
        picture.write_zoomable(writer)?;
        writer.create_element("div").write_inner_content(|writer| {
            [("in", "+"), ("out", "−"), ("all", "Show all")].iter().try_for_each(|(name, words)| {
                write_element(writer, "button", &[("name", name)], words)
            })
        })?;
        writer
            .create_element("figcaption")
            .write_inner_content(|writer| picture.write_key(writer))
            .map(drop)
    });
    figure.map(drop)
}

fn write_row(writer: &mut Xml, row: &Row) -> io::Result<()> {
    let item = writer.create_element("li").write_inner_content(|writer| {
        let Some(area) = row.area else { return write_element(writer, "span", &[], &row.text) };
        let area = format!("{} {} {} {}", area.min.x, -area.max.y, area.width(), area.height());
        let path = path_data(&row.paths, |point| point * vec2(1.0, -1.0));
        write_element(
            writer,
            "a",
            &[("href", "#"), ("data-area", &area), ("data-path", &path)],
            &row.text,
        )?;
        row.replay.iter().try_for_each(|replay| write_replay(writer, replay))
    });
    item.map(drop)
}

fn write_replay(writer: &mut Xml, replay: &str) -> io::Result<()> {
    let details = writer.create_element("details").write_inner_content(|writer| {
        write_element(writer, "summary", &[], "Replay")?;
        let lines: Vec<_> = replay.lines().map(printable).collect();
        writer.create_element("pre").write_text_content(BytesText::new(&lines.join("\n"))).map(drop)
    });
    details.map(drop)
}

fn room_rows(outcome: &Outcome) -> impl Iterator<Item = Row> {
    outcome.rooms().into_iter().map(|(room, is_reached)| {
        Row::new(
            "rooms",
            format!("{}{}", room.name, if is_reached { "" } else { " (not reached)" }),
        )
        .at(room.bounds)
    })
}
