//! The processor and the back end, which every table names.

use std::sync::OnceLock;

use sysinfo::{Cpu, CpuRefreshKind, RefreshKind, System};

static NAME: OnceLock<String> = OnceLock::new();

/// Sets the processor's [`name`], to its own unless one is `chosen`, and returns it with the back end.
pub fn introduce(chosen: Option<&str>) -> &'static str {
    NAME.get_or_init(|| format!("{} {}", chosen.map_or_else(brand, str::to_owned), back_end()))
}

/// Returns words such as "AMD EPYC with AVX2".
pub fn name() -> &'static str {
    introduce(None)
}

fn brand() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    system.cpus().first().map_or("an unknown processor", Cpu::brand).to_owned()
}

/// The library chooses by the same variables and instructions.
fn back_end() -> &'static str {
    if option_env!("IMPARTIAL_PORTABLE").is_some() {
        return "in plain Rust";
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512ifma") && option_env!("IMPARTIAL_WITHOUT_IFMA").is_none() {
        return "with IFMA";
    } else if is_x86_feature_detected!("avx2") {
        return "with AVX2";
    }
    if cfg!(target_arch = "aarch64") { "with NEON" } else { "in plain Rust" }
}
