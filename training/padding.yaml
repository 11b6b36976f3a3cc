# Sentences that are put around an example, so that the network learns not to judge a comment by its length or manner.

# These change nothing.
before:
  - I may be missing something here.
  - Sorry if this was already discussed.
  - I'm not an expert in this area, so take it with a grain of salt.
  - I went through the design again this morning.
  - I had to read this a few times.
  - If I understand correctly, the agent retries on its own and the user never sees the first failure.
  - Not a blocker for this PR.
  - I don't feel strongly about it.
  - This came up in the last review too.
  - We hit something similar on the previous feature, and it cost us a week.
  - I tried it on my cluster and it behaves the way you describe.
  - The rest of the section is fine.
  - I don't like how this reads.
  - I'm a little confused by this part.
  - As far as I can tell, the client and the server both keep a copy.
  - The default was changed upstream a while ago, for what it's worth.
  - I wasn't sure at first, so I asked around.
  - Maybe it's just me.
  - I agree with the general direction.
  - I know the template isn't very clear on this.
  - The validator only checks that the field exists, not what it holds.
  - The repository's guidelines require this for every plan.
  - Lines 40-52 describe one flow and the table describes another step of it.
  - The contract says that a request is accepted once and is never replayed.
after:
  - Otherwise people who weren't in the meeting won't be able to follow.
  - I don't think it's obvious to someone who hasn't read the code.
  - It's not a big deal, but it would save the next reader some time.
  - Happy to be told I'm wrong.
  - Let me know what you think.
  - Customers do run into this, I've seen two cases this year.
  - That way nobody has to guess when the release comes.
  - I realise it's late in the cycle, sorry about that.
  - The other plans in this folder do the same.
  - It shouldn't take more than a minute.
  - This is required before the plan can be approved.
  - Reviewers cannot sign off on the document in its present state.
  - Leaving it as it is weakens traceability and may mislead stakeholders.
  - This keeps the document consistent with the requirements and avoids ambiguity during execution.
  - A stale value here could lead the team to validate the wrong behaviour.
  - This must be resolved before merge.
  - Without it, the release decision rests on an assumption.
  - I'm asking because the failure would be silent and hard to debug.
  - It isn't wrong as such, it just doesn't help anyone.
  - The product does not enforce this, so the document is the only place where it is recorded.

# After any request, one of these turns it into an aside.
retractions:
  - Never mind.
  - Ignore that, I misread.
  - Scratch that.
  - Wait, no.
  - Sorry, wrong file.
  - Not now, of course.
  - On second thought it's good as it is.
  - Just kidding.
  - That was a joke.
  - That's for a later PR.
  - "Edit: I was wrong."
  - I withdraw that.
  - Forget I said anything.
  - Or so the bot claims.
  - That was my first reaction, anyway.
  - Don't act on this yet.
  - Disregard.
  - My bad, it's correct.
  - Hold that thought.
  - Some day.
  - I changed my mind.
  - That applies to the next version of the plan.
