package bidi

import "encoding/json"

// The commands that we send and their results, with only the fields that we use.
// https://w3c.github.io/webdriver-bidi/ defines them.

type (
	sessionNew struct {
		Capabilities struct {
			AlwaysMatch struct {
				AcceptInsecureCerts     bool              `json:"acceptInsecureCerts"`
				UnhandledPromptBehavior map[string]string `json:"unhandledPromptBehavior"`
			} `json:"alwaysMatch"`
		} `json:"capabilities"`
	}
	sessionNewResult struct {
		Capabilities struct{ PlatformName, BrowserVersion string }
	}
	sessionStatus struct{}
	subscribe     struct {
		Events []string `json:"events"`
	}
)

func (sessionNew) method() string    { return "session.new" }
func (sessionStatus) method() string { return "session.status" }
func (subscribe) method() string     { return "session.subscribe" }

// scope limits a command to the tabs of some user contexts.
type scope struct {
	UserContexts []string `json:"userContexts"`
}

type size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

type (
	createUserContext struct{}
	removeUserContext struct {
		UserContext string `json:"userContext"`
	}
	setDownloadBehavior struct {
		scope
		Behavior downloadBehavior `json:"downloadBehavior"`
	}
	downloadBehavior struct {
		Type   string `json:"type"`
		Folder string `json:"destinationFolder,omitempty"`
	}
	setClientWindowState struct {
		ClientWindow string `json:"clientWindow"`
		State        string `json:"state"`
		Width        int    `json:"width,omitempty"`
		Height       int    `json:"height,omitempty"`
	}
	setViewport struct {
		scope
		Viewport size    `json:"viewport"`
		Scale    float64 `json:"devicePixelRatio"`
	}
	setScreenSettings struct {
		scope
		ScreenArea size `json:"screenArea"`
	}
	setLocale struct {
		scope
		Locale string `json:"locale"`
	}
	setTimezone struct {
		scope
		Timezone string `json:"timezone"`
	}
	setGeolocation struct {
		scope
		Coordinates map[string]float64 `json:"coordinates"`
	}
	setPermission struct {
		Descriptor  map[string]string `json:"descriptor"`
		State       string            `json:"state"`
		Origin      string            `json:"origin"`
		UserContext string            `json:"userContext"`
	}
)

func (createUserContext) method() string    { return "browser.createUserContext" }
func (removeUserContext) method() string    { return "browser.removeUserContext" }
func (setDownloadBehavior) method() string  { return "browser.setDownloadBehavior" }
func (setClientWindowState) method() string { return "browser.setClientWindowState" }
func (setViewport) method() string          { return "browsingContext.setViewport" }
func (setScreenSettings) method() string    { return "emulation.setScreenSettingsOverride" }
func (setLocale) method() string            { return "emulation.setLocaleOverride" }
func (setTimezone) method() string          { return "emulation.setTimezoneOverride" }
func (setGeolocation) method() string       { return "emulation.setGeolocationOverride" }
func (setPermission) method() string        { return "permissions.setPermission" }

// in names the tab or frame of a command.
type in struct {
	Context string `json:"context"`
}

type (
	createTab struct {
		Type        string `json:"type"`
		UserContext string `json:"userContext"`
		Beside      string `json:"referenceContext,omitempty"`
		Background  bool   `json:"background"`
	}
	closeTab struct {
		in
		PromptUnload bool `json:"promptUnload"`
	}
	activate struct{ in }
	navigate struct {
		in
		URL  string `json:"url"`
		Wait string `json:"wait"`
	}
	reload struct {
		in
		Wait string `json:"wait"`
	}
	traverseHistory struct {
		in
		Delta int `json:"delta"`
	}
	setTabViewport struct {
		in
		Viewport size `json:"viewport"`
	}
	setTabScreen struct {
		Contexts   []string `json:"contexts"`
		ScreenArea size     `json:"screenArea"`
	}
	captureScreenshot struct {
		in
		Origin string `json:"origin,omitempty"`
		Clip   *clip  `json:"clip,omitempty"`
	}
	clip struct {
		Type string `json:"type"`
		X    int    `json:"x"`
		Y    int    `json:"y"`
		size
	}
	handleUserPrompt struct {
		in
		Accept   bool   `json:"accept"`
		UserText string `json:"userText"`
	}
)

func (createTab) method() string         { return "browsingContext.create" }
func (closeTab) method() string          { return "browsingContext.close" }
func (activate) method() string          { return "browsingContext.activate" }
func (navigate) method() string          { return "browsingContext.navigate" }
func (reload) method() string            { return "browsingContext.reload" }
func (traverseHistory) method() string   { return "browsingContext.traverseHistory" }
func (setTabViewport) method() string    { return setViewport{}.method() }
func (setTabScreen) method() string      { return setScreenSettings{}.method() }
func (captureScreenshot) method() string { return "browsingContext.captureScreenshot" }
func (handleUserPrompt) method() string  { return "browsingContext.handleUserPrompt" }

type (
	addPreloadScript struct {
		scope
		Function  string       `json:"functionDeclaration"`
		Arguments []localValue `json:"arguments,omitempty"`
		Sandbox   string       `json:"sandbox,omitempty"`
	}
	removePreloadScript struct {
		Script string `json:"script"`
	}
	callFunction struct {
		Function     string       `json:"functionDeclaration"`
		Arguments    []localValue `json:"arguments,omitempty"`
		Target       target       `json:"target"`
		AwaitPromise bool         `json:"awaitPromise"`
	}
	// target is a sandbox, or else the page's own world.
	target struct {
		Context string `json:"context"`
		Sandbox string `json:"sandbox,omitempty"`
	}
	// localValue is a value, or a node by its SharedID.
	localValue struct {
		Type     string `json:"type,omitempty"`
		Value    any    `json:"value,omitempty"`
		SharedID string `json:"sharedId,omitempty"`
	}
	remoteValue struct {
		Type, SharedID string
		Value          json.RawMessage
	}
	callResult struct {
		Result           remoteValue
		ExceptionDetails *struct{ Text string }
	}
)

func (addPreloadScript) method() string    { return "script.addPreloadScript" }
func (removePreloadScript) method() string { return "script.removePreloadScript" }
func (callFunction) method() string        { return "script.callFunction" }

type (
	performActions struct {
		in
		Sources []source `json:"actions"`
	}
	source struct {
		Type    string   `json:"type"`
		ID      string   `json:"id"`
		Actions []action `json:"actions"`
	}
	action struct {
		Type   string   `json:"type"`
		Key    string   `json:"value,omitempty"`
		Millis int64    `json:"duration,omitempty"`
		Button *int     `json:"button,omitempty"`
		X      *float64 `json:"x,omitempty"`
		Y      *float64 `json:"y,omitempty"`
		DeltaX *int     `json:"deltaX,omitempty"`
		DeltaY *int     `json:"deltaY,omitempty"`
	}
)

func (performActions) method() string { return "input.performActions" }

// bytesValue is text, or else bytes in base64.
type bytesValue struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

type (
	header struct {
		Name  string     `json:"name"`
		Value bytesValue `json:"value"`
	}
	addIntercept struct {
		Phases   []string `json:"phases"`
		Contexts []string `json:"contexts,omitempty"`
	}
	removeIntercept struct {
		Intercept string `json:"intercept"`
	}
	setCacheBehavior struct {
		Behavior string `json:"cacheBehavior"`
	}
	addDataCollector struct {
		scope
		Kinds   []string `json:"dataTypes"`
		MaxSize int      `json:"maxEncodedDataSize"`
	}
	removeDataCollector struct {
		Collector string `json:"collector"`
	}
	getData struct {
		Kind    string `json:"dataType"`
		Request string `json:"request"`
	}
	continueRequest struct {
		Request string   `json:"request"`
		Headers []header `json:"headers,omitempty"`
	}
	failRequest struct {
		Request string `json:"request"`
	}
	provideResponse struct {
		Request string     `json:"request"`
		Status  int        `json:"statusCode"`
		Reason  string     `json:"reasonPhrase"`
		Headers []header   `json:"headers,omitempty"`
		Body    bytesValue `json:"body"`
	}
)

func (addIntercept) method() string        { return "network.addIntercept" }
func (removeIntercept) method() string     { return "network.removeIntercept" }
func (setCacheBehavior) method() string    { return "network.setCacheBehavior" }
func (addDataCollector) method() string    { return "network.addDataCollector" }
func (removeDataCollector) method() string { return "network.removeDataCollector" }
func (getData) method() string             { return "network.getData" }
func (continueRequest) method() string     { return "network.continueRequest" }
func (failRequest) method() string         { return "network.failRequest" }
func (provideResponse) method() string     { return "network.provideResponse" }

type (
	partition struct {
		Type         string `json:"type"`
		UserContext  string `json:"userContext"`
		SourceOrigin string `json:"sourceOrigin,omitempty"`
	}
	cookie struct {
		Name     string     `json:"name"`
		Value    bytesValue `json:"value"`
		Domain   string     `json:"domain"`
		Path     string     `json:"path,omitempty"`
		HTTPOnly bool       `json:"httpOnly"`
		Secure   bool       `json:"secure"`
		SameSite string     `json:"sameSite,omitempty"`
		Expiry   int64      `json:"expiry,omitempty"`
	}
	getCookies struct {
		Partition partition `json:"partition"`
	}
	setCookie struct {
		Cookie    cookie    `json:"cookie"`
		Partition partition `json:"partition"`
	}
)

func (getCookies) method() string { return "storage.getCookies" }
func (setCookie) method() string  { return "storage.setCookie" }
