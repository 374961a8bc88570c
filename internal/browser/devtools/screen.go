package devtools

import (
	"context"

	"github.com/go-rod/rod/lib/proto"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

func (t *tab) Resize(width, height int) *protocol.Call {
	sc := t.context.options.Screen
	sc.Width, sc.Height = width, height
	return protocol.AsyncCall(func() error {
		t.fitWindow(context.Background(), sc) // its commands end with the tab
		return protocol.All(t.emulateScreen(sc)...).Err()
	})
}

func (t *tab) emulateScreen(sc protocol.Screen) (calls []*protocol.Call) {
	if sc.Width == 0 {
		return nil
	}
	metrics := proto.EmulationSetDeviceMetricsOverride{
		Width: sc.Width, Height: sc.Height, ScreenWidth: &sc.Width, ScreenHeight: &sc.Height, DeviceScaleFactor: sc.Scale, Mobile: sc.Mobile,
	}
	if sc.Mobile && sc.Width > sc.Height {
		metrics.ScreenOrientation = &proto.EmulationScreenOrientation{Type: proto.EmulationScreenOrientationTypeLandscapePrimary, Angle: 90}
	} else if sc.Mobile {
		metrics.ScreenOrientation = &proto.EmulationScreenOrientation{Type: proto.EmulationScreenOrientationTypePortraitPrimary}
	}
	calls = append(calls, t.main.send(metrics))
	if sc.Touch {
		calls = append(calls, t.main.send(proto.EmulationSetTouchEmulationEnabled{Enabled: true, MaxTouchPoints: new(5)}))
	}
	return calls
}

// toolbarHeight is about what a headed browser's tabs and address bar take.
const toolbarHeight = 140

// fitWindow sizes a headed browser's window, as far as the desktop allows.
func (t *tab) fitWindow(ctx context.Context, sc protocol.Screen) {
	if !sc.Headed {
		return
	}
	window, err := ask[proto.BrowserGetWindowForTargetResult](t.main, proto.BrowserGetWindowForTarget{}).Await(ctx)
	if err != nil {
		return
	}
	bounds := proto.BrowserBounds{Width: &sc.Width, Height: new(sc.Height + toolbarHeight)}
	if sc.Width == 0 {
		bounds = proto.BrowserBounds{WindowState: proto.BrowserWindowStateMaximized}
	}
	_ = t.main.send(proto.BrowserSetWindowBounds{WindowID: window.WindowID, Bounds: &bounds}).Wait(ctx)
}
