package config

// This file parses the settings that say where and who the user is: time zone, position, permissions and credentials.

import (
	"encoding/base64"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var languageTag = regexp.MustCompile(`^[A-Za-z]{2,3}(-[A-Za-z\d]{1,8})*$`)

func timezone(field *string) kind {
	return textWhere(field, `the name of a time zone, such as "Europe/Berlin"`, func(s string) bool {
		_, err := time.LoadLocation(s)
		return err == nil && s != "Local"
	})
}

// commaList is list for items that commas may separate.
func commaList(v any) ([]string, bool) {
	if s, ok := v.(string); ok && !isJSONList(s) {
		v = strings.ReplaceAll(s, ",", " ")
	}
	return list(v)
}

func position(field *[]float64) kind {
	const allowed = `a latitude, a longitude and, if you like, an accuracy in metres, such as "52.52, 13.40"`
	k := bind(field, allowed, func(v any, _ string) ([]float64, bool) {
		if table, ok := v.(map[string]any); ok {
			if v = fmt.Sprint(table["latitude"], " ", table["longitude"]); len(table) > 2 {
				v = fmt.Sprint(v, " ", table["accuracy"])
			}
		}
		words := strings.FieldsFunc(scalar(v), func(r rune) bool { return strings.ContainsRune("[], ", r) })
		at := make([]float64, 3)
		if len(words) < 2 || len(words) > 3 {
			return nil, len(words) == 0
		}
		for i, word := range words {
			var err error
			if at[i], err = strconv.ParseFloat(word, 64); err != nil {
				return nil, false
			}
		}
		return at, math.Abs(at[0]) <= 90 && math.Abs(at[1]) <= 180 && 0 <= at[2] && at[2] < math.Inf(1)
	})
	k.get = func() any { return strings.Trim(fmt.Sprint(*field), "[]") }
	return k
}

var permissionNames = strings.Fields(`accelerometer ambient-light-sensor background-sync camera clipboard-read clipboard-write geolocation
	gyroscope local-fonts magnetometer microphone midi midi-sysex notifications payment-handler screen-wake-lock storage-access`)

func permissions(field *[]string) kind {
	return bindList(field, "a list of "+either(permissionNames), commaList, func(s string) (string, bool) { return s, slices.Contains(permissionNames, s) })
}

func credentials(field *string) kind {
	return textWhere(field, `"user:password"`, func(s string) bool { return s == "" || strings.Contains(s, ":") })
}

// Authorization returns the header's value for browser.http_credentials, or "".
func (b Browser) Authorization() string {
	if b.HTTPCredentials == "" {
		return ""
	}
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(b.HTTPCredentials))
}

// Confidential returns what browser.headers and browser.http_credentials hold that is to be masked.
func (b Browser) Confidential() []string {
	_, password, _ := strings.Cut(b.HTTPCredentials, ":")
	values := []string{password, strings.TrimPrefix(b.Authorization(), "Basic ")}
	for _, line := range b.Headers {
		// A value such as "1" or "true" would be masked all over the page.
		if name, value, _ := strings.Cut(line, ": "); len(value) >= 8 || confidential.MatchString(name) && len(value) > len("false") {
			values = append(values, value)
			if _, token, ok := strings.Cut(value, " "); ok && strings.EqualFold(name, "Authorization") {
				values = append(values, token)
			}
		}
	}
	return values
}
