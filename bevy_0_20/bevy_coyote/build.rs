//! Tells the shared source which Bevy it is built for. A feature could be turned off by mistake.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-cfg=bevy_0_20");
}
