from dropleaf.cli import main

main(prog_name="dropleaf")
