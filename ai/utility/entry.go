package utility

import (
	"time"

	"github.com/ebimiso/ebimiso/ai"
)

// DefaultInertia is what the running entry's score is multiplied by, unless its list says otherwise.
const DefaultInertia = 1.3

// Entry is an option, an exit or a bucket.
type Entry struct {
	score  ai.Factor `ai:"score" doc:"What an option or an exit is worth."`
	do     ai.Node   `ai:"do" doc:"What the option runs."`
	finish ai.Status `ai:"finish" choices:"success failure" doc:"Makes it an exit, which ends the system with this result."`

	final   bool                    `ai:"final" doc:"End the system when do finishes."`
	commit  ai.Value[time.Duration] `ai:"commit" min:"0" doc:"How long it is safe from being outscored, except by another bucket that is above its threshold."`
	retry   ai.Value[time.Duration] `ai:"retry" min:"0" doc:"How long to skip the option after it fails."`
	targets ai.Targets              `ai:"over" doc:"Score it for each of these."`
	into    ai.Key[ai.Entity]       `ai:"into" doc:"The key that holds the target."`
	pulled

	choosing
	bucket []Entry `ai:"bucket" doc:"Makes it a bucket of further entries."`
}

// choosing holds the parameters of a list of entries.
type choosing struct {
	inertia   ai.Value[float64] `ai:"inertia" min:"0" doc:"Multiplies the running entry's score; 1.3 if left out."`
	threshold ai.Value[float64] `ai:"threshold" min:"0" doc:"The least score that counts; 0 if left out."`
}

// Option runs do while its score is the best. When do finishes, the next tick's
// choice is made with no inertia, and can fall on this option again.
func Option(score ai.Factor, do ai.Node) Entry { return Entry{score: score, do: do} }

// Exit ends the system with a result when its score is the best.
func Exit(score ai.Factor, result ai.Status) Entry { return Entry{score: score, finish: result} }

// Bucket is a nested list of entries, with its own inertia and threshold. Its score is
// that of its best entry. When that score is above the bucket's threshold, the entries
// after the bucket are not considered, so put urgent options in a bucket at the top.
func Bucket(entries ...Entry) Entry { return Entry{bucket: append([]Entry{}, entries...)} }

// Inertia multiplies the score of a bucket's running entry.
func (e Entry) Inertia(factor float64) Entry {
	e.inertia = ai.Const(factor)
	return e
}

// InertiaFrom is Inertia with the factor from a key.
func (e Entry) InertiaFrom(factor ai.Key[float64]) Entry {
	e.inertia = factor.Value()
	return e
}

// Threshold is the least score that counts within a bucket.
func (e Entry) Threshold(least float64) Entry {
	e.threshold = ai.Const(least)
	return e
}

// ThresholdFrom is Threshold with the score from a key.
func (e Entry) ThresholdFrom(least ai.Key[float64]) Entry {
	e.threshold = least.Value()
	return e
}

// Final ends the system, with the option's result, when the option finishes.
func (e Entry) Final() Entry {
	e.final = true
	return e
}

// Commit protects the option from being outscored for the first d of its run. The only
// entry that can interrupt it is the winner of a bucket that is above its threshold and
// does not contain the option.
func (e Entry) Commit(d time.Duration) Entry {
	e.commit = ai.Const(d)
	return e
}

// CommitFrom is Commit with the duration from a key.
func (e Entry) CommitFrom(d ai.Key[time.Duration]) Entry {
	e.commit = d.Value()
	return e
}

// Retry makes the system skip the option for d after each failure.
func (e Entry) Retry(d time.Duration) Entry {
	e.retry = ai.Const(d)
	return e
}

// RetryFrom is Retry with the duration from a key.
func (e Entry) RetryFrom(d ai.Key[time.Duration]) Entry {
	e.retry = d.Value()
	return e
}

// Over scores the option once for each target, with that target in the key into, and
// leaves the best target in the key. Inertia applies to the running option with its
// current target, and a new target restarts the option. The option's factors are not
// shared with other options.
func (e Entry) Over(targets ai.Targets, into ai.Key[ai.Entity]) Entry {
	e.targets, e.into = targets, into
	return e
}

// check reports options that do not go together.
func (e *Entry) check(b *ai.Builder) {
	forOption := e.final || e.commit.IsSet() || e.retry.IsSet()
	ranges := e.targets != nil
	switch {
	case e.bucket == nil:
	case len(e.bucket) == 0:
		b.Errorf(&e.bucket, "a bucket is empty; give it an option, or remove it")
		return
	case e.score != nil || e.do != nil || e.finish != ai.None || forOption || ranges || e.manual():
		b.Errorf(e, "a bucket takes only threshold and inertia; move the rest to an option inside it")
		return
	default:
		return
	}
	switch {
	case (e.do != nil) == (e.finish != ai.None):
		b.Errorf(e, "an entry needs exactly one of do, finish and bucket")
	case e.score == nil:
		b.Errorf(e, "an entry has no score; give it one")
	case e.inertia.IsSet() || e.threshold.IsSet():
		b.Errorf(e, "inertia and threshold belong to a bucket or to the system; move them there")
	case e.do == nil && forOption:
		b.Errorf(e, "an exit takes no final, commit or retry; remove them")
	case ranges != (e.into.Name() != ""):
		b.Errorf(e, "over and into go together; give both")
	case ranges && e.manual():
		b.Errorf(e, "a score with pull: false cannot be used for several targets; remove pull or over")
	}
}
