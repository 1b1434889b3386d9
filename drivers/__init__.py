"""One package for each device. Its face is the protocol and the mock; real drivers lie beside."""
