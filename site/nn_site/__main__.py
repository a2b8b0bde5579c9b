from nn_site.cli import main

main()
