package small

import (
	"testing"

	"lifeboard/bitgrid/internal/engine/enginetest"
)

func TestConformance(t *testing.T) { enginetest.Run(t, &Engine) }
