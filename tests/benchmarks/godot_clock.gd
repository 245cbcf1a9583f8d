extends RefCounted
## Clocks that a busy machine does not inflate, in microseconds.


## This thread's CPU time. Linux updates it at each sleep.
static func cpu_usec():
	OS.delay_usec(1)
	return scheduler_usec(0)


## The clock, less what this thread has spent waiting for a free core.
static func unhindered_usec():
	return Time.get_ticks_usec() - scheduler_usec(1)


static func scheduler_usec(column):
	var line = FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return line.get_slice(" ", column).to_int() / 1000.0
