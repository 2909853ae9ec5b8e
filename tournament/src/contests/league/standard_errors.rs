//! The errors that the languages themselves have. An author chose the name of any other.

const PYTHON: &str = "ArithmeticError AssertionError AttributeError BrokenPipeError EOFError \
    Exception FileExistsError FileNotFoundError FloatingPointError ImportError IndentationError \
    IndexError IsADirectoryError JSONDecodeError KeyError LookupError MemoryError \
    ModuleNotFoundError NameError NotADirectoryError NotImplementedError OSError OverflowError \
    PermissionError RecursionError RuntimeError StopIteration SyntaxError SystemError TabError \
    TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError ValueError \
    ZeroDivisionError";
const JAVASCRIPT: &str = "Error RangeError ReferenceError";
const JAVA: &str = "ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException \
    ClassCastException ClassNotFoundException ConcurrentModificationException \
    ExceptionInInitializerError FileNotFoundException IOException IllegalAccessException \
    IllegalArgumentException IllegalStateException IndexOutOfBoundsException InputMismatchException \
    InterruptedException NegativeArraySizeException NoClassDefFoundError NoSuchElementException \
    NoSuchFileException NoSuchMethodError NoSuchMethodException NullPointerException \
    NumberFormatException OutOfMemoryError RuntimeException StackOverflowError \
    StringIndexOutOfBoundsException UncheckedIOException UnsupportedClassVersionError \
    UnsupportedOperationException";

/// Our own copy of an error's name, if it is one of them.
pub fn standard_error(name: &str) -> Option<&'static str> {
    [PYTHON, JAVASCRIPT, JAVA].iter().flat_map(|names| names.split(' ')).find(|it| *it == name)
}
