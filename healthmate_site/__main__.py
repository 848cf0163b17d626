from healthmate_site.cli import main

main()
