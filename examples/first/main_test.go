package main

func Example() {
	main()
	// Output: caught a sheep after 3s
}
