from solo_ocean.cli import main

main()
