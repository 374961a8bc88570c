package bidi

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/prettyplay/prettyplay/internal/browser/protocol"
)

var sameSiteNames = map[string]string{"strict": "Strict", "lax": "Lax", "none": "None"}

func (c *userContext) partition(site string) partition { return partition{"storageKey", c.id, site} }

// noteSite remembers a top-level address. The caller holds the browser's mu.
func (c *userContext) noteSite(address string) {
	if u, err := url.Parse(address); err == nil && strings.HasPrefix(u.Scheme, "http") {
		c.sites[u.Scheme+"://"+strings.TrimSuffix(u.Host, ":"+u.Port())] = true
	}
}

// cookiesUnder returns the cookies in a site's partition, and the other cookies of its host. With no site, it returns all.
func (c *userContext) cookiesUnder(site string) ([]cookie, error) {
	found, err := ask[struct{ Cookies []cookie }](c.browser, "", getCookies{c.partition(site)}).Result()
	return found.Cookies, err
}

// partitioned returns only the cookies in a site's partition. It asks again under ws://host, whose
// partition is empty since no page has such an address, and subtracts what that returns.
func (c *userContext) partitioned(site string) ([]cookie, error) {
	inside, err := c.cookiesUnder(site)
	if err != nil {
		return nil, err
	}
	outside, err := c.cookiesUnder(strings.Replace(site, "http", "ws", 1))
	for _, k := range outside {
		if i := slices.Index(inside, k); i >= 0 {
			inside = slices.Delete(inside, i, i+1)
		}
	}
	return inside, err
}

// Cookies queries each site's partition in turn, since Firefox does not say which partition a cookie is in.
func (c *userContext) Cookies() protocol.Reply[[]protocol.Cookie] {
	return protocol.Async(func() ([]protocol.Cookie, error) {
		all, err := c.cookiesUnder("")
		if err != nil || len(all) == 0 {
			return nil, err
		}
		var sites []string
		c.browser.locked(func() { sites = slices.Sorted(maps.Keys(c.sites)) })
		var cookies []protocol.Cookie
		for _, site := range sites {
			inside, err := c.partitioned(site)
			if err != nil {
				return nil, err
			}
			for _, k := range inside {
				if i := slices.Index(all, k); i >= 0 {
					all, cookies = slices.Delete(all, i, i+1), append(cookies, k.under(site))
				}
			}
		}
		for _, k := range all {
			cookies = append(cookies, k.under(""))
		}
		return cookies, nil
	})
}

func (k cookie) under(site string) protocol.Cookie {
	c := protocol.Cookie{
		Name: k.Name, Value: k.Value.text(), Domain: k.Domain, Path: k.Path, Expires: float64(k.Expiry),
		HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: sameSiteNames[k.SameSite],
	}
	if k.Expiry == 0 {
		c.Expires = -1
	}
	if _, host, ok := strings.Cut(site, "://"); ok { // browsers accept a partitioned cookie only if it is Secure
		c.PartitionKey, c.Secure = site, true
		c.CrossSite = new(!strings.HasSuffix("."+host, "."+strings.TrimPrefix(k.Domain, ".")))
	}
	return c
}

func (c *userContext) SetCookies(cookies []protocol.Cookie) *protocol.Call {
	var calls []*protocol.Call
	for _, k := range cookies {
		if u, err := url.Parse(k.URL); k.Domain == "" && err == nil {
			k.Domain, k.Path, k.Secure = u.Hostname(), u.Path[:strings.LastIndexByte(u.Path, '/')+1], k.Secure || u.Scheme == "https"
		}
		c.browser.locked(func() { c.noteSite(k.PartitionKey) })
		calls = append(calls, c.browser.send("", setCookie{Partition: c.partition(k.PartitionKey), Cookie: cookie{
			Name: k.Name, Value: bytesValue{"string", k.Value}, Domain: k.Domain, Path: k.Path, Expiry: max(0, int64(k.Expires)),
			HTTPOnly: k.HTTPOnly, Secure: k.Secure, SameSite: strings.ToLower(k.SameSite),
		}}))
	}
	return protocol.All(calls...)
}
