package sentence

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/prettyplay/prettyplay/renderer"
)

func TestThePlainestCheckInOtherLanguages(t *testing.T) {
	for text, want := range map[string]Polarity{
		`die Seite zeigt "Fehler" an`:          Affirmed,
		`der Warenkorb zeigt "Tee" nicht mehr`: Forbidden,
		`keine Zeile enthält "Tee"`:            Forbidden,
		`die Seite zeigt alles außer "Tee"`:    Unsure,
		`der Knopf "Zahlen" ist nicht aktiv`:   Unsure,
		`la page n'affiche plus "Erreur"`:      Forbidden,
		`la página no muestra "Error"`:         Forbidden,
		`a página mostra "Salvo"`:              Affirmed,
		`на странице нет «Ошибка»`:             Forbidden,
		`页面不显示“错误”`:                            Forbidden,
		`页面显示“已保存”`:                            Affirmed,
		`「完了」と表示される`:                           Affirmed,
		`「エラー」が表示されない`:                         Forbidden,
	} {
		step, err := renderer.Render(text, renderer.Input{Assertion: true})
		require.NoError(t, err)
		require.Equal(t, want, Read(step).Values[0].Polarity, text)
	}
}
