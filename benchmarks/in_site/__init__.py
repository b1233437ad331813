"""The parts of benchmarks that need a site's database. `workload.call_in` runs them there."""
