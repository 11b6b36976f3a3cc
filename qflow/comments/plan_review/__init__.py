"""`qflow review-plan`: checks a plan against rules A to P, its template and AGENTS.md."""
