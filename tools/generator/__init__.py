"""Turns NVIDIA's headers and export lists into dynrtc's facts file and generated sources."""
