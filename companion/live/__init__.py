"""Following a real board through a camera: frames -> looks -> jumps."""
