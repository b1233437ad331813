"""Drivers for the tools that we compare with. Each runs on loopback, with telemetry off."""
