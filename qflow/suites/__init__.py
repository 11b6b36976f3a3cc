"""review-suite. The folders are the stages of a run, in this order:

selection (which suites) → reading (files to cases) → script (cells to steps), references (the files that cases cite)
→ rules, live, triangulate, advice (findings) → derive, fixing → report.
`review` runs them; `local` and `hosted` call it.
"""
