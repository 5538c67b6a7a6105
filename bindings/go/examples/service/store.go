package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

const (
	ownFile = "own.state"
	// Each file is written under such a name first. A crash can leave one behind.
	unfinishedFiles = ".*.state*"
)

// A store is a folder of saved states, in which each file is always whole.
type store struct {
	folder string
	lock   *flock.Flock
}

func openStore(folder string) (*store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	// Two monitors would overwrite each other's rows.
	s := &store{folder, flock.New(filepath.Join(folder, "lock"))}
	if locked, err := s.lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another monitor is using %s", folder)
	}
	for _, name := range s.matching(unfinishedFiles) {
		if err := os.Remove(s.path(name)); err != nil {
			return nil, errors.Join(err, s.close())
		}
	}
	return s, nil
}

func (s *store) close() error { return s.lock.Close() }

func (s *store) path(name string) string { return filepath.Join(s.folder, name) }

func (s *store) matching(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(s.folder), pattern) // only a malformed pattern fails
	return names
}

// write syncs a new file and renames it over the old one. Syncing the folder makes the rename last.
func (s *store) write(name string, state []byte) error {
	if err := renameio.WriteFile(s.path(name), state, 0o600, renameio.WithTempDir(s.folder)); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	folder, err := os.Open(s.folder)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}
