//go:build !amd64

package bench

const haveCeiling = false

func spinLogic(int) {}
