from wurmeln_theory.cli import main

main()
