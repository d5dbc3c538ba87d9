from firmware.cli import main

main(prog_name="tablebot")
