package script

// CodeError is a fault that makes the code wrong on any page: bad syntax, an
// unknown method, option or name, or a limit passed.
type CodeError struct {
	Message string
	// Line is 0 when no one line is at fault. Text is that line of the code.
	Line int
	Text string
}

func (e *CodeError) Error() string { return e.Message }

// Thrown is an exception of the code's own making: a throw statement, or a
// TypeError that another page might not have caused.
type Thrown struct {
	Message string
	Line    int
	Text    string
}

func (e *Thrown) Error() string { return e.Message }
