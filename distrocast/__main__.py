from distrocast.cli import main

main()
