package shop_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/examples/shop"
)

func TestParseChanges(t *testing.T) {
	changes, err := shop.ParseChanges(" banner, wrong-total,")
	require.NoError(t, err)
	assert.Equal(t, []shop.Change{"banner", "wrong-total"}, changes)

	_, err = shop.ParseChanges("baner")
	assert.ErrorContains(t, err, `no change "baner"`)
}

func TestStateTellsWhatReallyHappened(t *testing.T) {
	cartAfterAdding := func(s *shop.Shop) []shop.Line {
		response := httptest.NewRecorder()
		s.ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/cart/add?product=Teapot", nil))
		require.Equal(t, http.StatusOK, response.Code)
		return s.State().Cart
	}
	assert.Equal(t, []shop.Line{{Product: "Teapot", Price: 2400, Quantity: 1}}, cartAfterAdding(shop.New()))
	assert.Empty(t, cartAfterAdding(shop.New("lost-add")))
}
