package nav

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheQueueGivesTheLowestBucketFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var q queue
	for range 50 {
		q.reset(random.Int64N(1 << 40))
		var bucketOf, waiting []int64
		for range 600 {
			if random.IntN(5) < 3 {
				bucket := q.lowest + random.Int64N([]int64{3, ringSize + 2, 1 << 30}[random.IntN(3)])
				q.push(bucket, int32(len(bucketOf)))
				bucketOf, waiting = append(bucketOf, bucket), append(waiting, bucket)
				continue
			}
			if q.ready() != (len(waiting) > 0) {
				t.Fatalf("ready is wrong with %d waiting", len(waiting))
			}
			if slices.Sort(waiting); len(waiting) > 0 {
				if got := bucketOf[q.pop()]; got != waiting[0] || got != q.lowest {
					t.Fatalf("got bucket %d as %d, want %d", got, q.lowest, waiting[0])
				}
				waiting = waiting[1:]
			}
		}
	}
}
