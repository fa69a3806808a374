//! XML as a small tree. A streaming reader keeps deep nesting off the stack.

use std::{borrow::Cow, str::FromStr};

use bevy_coyote::ParseError;
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use crate::{
    error::{LevelError, Result, quoted},
    limits::XML_DEPTH,
};

/// Names are in lower case.
pub(super) struct Element {
    pub name: String,
    pub children: Vec<Element>,
    pub text: String,
    /// The `<tile>`s of a layer's data, which would be too many to keep as elements.
    pub tile_ids: Vec<u32>,
    attributes: Vec<(String, String)>,
    offset: usize,
}

impl Element {
    pub fn parse(file: &str) -> Result<Self> {
        let mut reader = Reader::from_str(file);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        loop {
            let offset = reader.buffer_position() as usize;
            let fault = |cause: String| LevelError::from(ParseError::at(file, offset, cause));
            let text = match reader.read_event().map_err(|error| fault(explain(&error)))? {
                Event::Start(_) if open.len() == XML_DEPTH => {
                    return Err(fault(format!("elements may nest {XML_DEPTH} deep at most")));
                }
                Event::Start(tag) => {
                    open.push(Self::new(&tag, offset).map_err(|e| fault(e.to_string()))?);
                    continue;
                }
                Event::End(_) => {
                    match (open.pop(), open.last_mut()) {
                        (Some(child), Some(parent)) => {
                            parent.adopt(child).map_err(|e| e.located_in(file))?
                        }
                        (Some(root), None) => return Ok(root),
                        (None, _) => {}
                    }
                    continue;
                }
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                Event::GeneralRef(_) => {
                    let reference = &file[offset..reader.buffer_position() as usize];
                    Ok(unescape(reference).map_err(|error| fault(error.to_string()))?)
                }
                Event::Eof => return Err(fault(CUT_OFF.to_owned())),
                _ => continue,
            };
            let text: Cow<str> = text.map_err(|error| fault(error.to_string()))?;
            if let Some(element) = open.last_mut().filter(|element| element.tile_ids.is_empty()) {
                element.text += &text;
            }
        }
    }

    fn new(tag: &BytesStart, offset: usize) -> quick_xml::Result<Self> {
        let lower = |name: &[u8]| String::from_utf8_lossy(name).to_lowercase();
        let attributes = tag.attributes().map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            Ok((lower(attribute.key.as_ref()), value.into_owned()))
        });
        Ok(Self {
            name: lower(tag.name().as_ref()),
            children: Vec::new(),
            text: String::new(),
            tile_ids: Vec::new(),
            attributes: attributes.collect::<quick_xml::Result<_>>()?,
            offset,
        })
    }

    fn adopt(&mut self, child: Self) -> Result<()> {
        if child.name == "tile" && matches!(self.name.as_str(), "data" | "chunk") {
            self.tile_ids.push(child.whole("gid")?.unwrap_or(0));
        } else {
            self.children.push(child);
        }
        Ok(())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn string(&self, name: &str) -> Option<String> {
        self.get(name).map(str::to_owned)
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        self.parsed(name, "a number", parse_finite)
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        self.parsed(name, "a whole number in its range", |text| text.trim().parse().ok())
    }

    pub fn parsed<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.get(name) else { return Ok(None) };
        let fault = || self.fault(format!("`{name}` must be {expected}, not {}", quoted(text)));
        parse(text).map(Some).ok_or_else(fault)
    }

    pub fn required<T>(&self, name: &str, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| self.fault(format!("<{}> has no `{name}`", self.name)))
    }

    pub fn fault(&self, cause: String) -> LevelError {
        LevelError { offset: Some(self.offset), ..LevelError::new(cause) }
    }
}

pub(super) fn parse_finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

const CUT_OFF: &str = "the file ends too early; it may have been cut off";

fn explain(error: &quick_xml::Error) -> String {
    match error {
        quick_xml::Error::Syntax(cause) if cause.to_string().contains("end of input") => {
            format!("{CUT_OFF} ({cause})")
        }
        _ => error.to_string(),
    }
}
