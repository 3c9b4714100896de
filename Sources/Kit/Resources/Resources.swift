// This target has no code, and no program links it. Building it puts its files beside the programs.
