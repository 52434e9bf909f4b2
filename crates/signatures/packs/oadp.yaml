# OADP and Velero: the application, its storage locations and repositories, backups, restores and schedules.
version: 2
product: OpenShift API for Data Protection
kinds:
  - group: oadp.openshift.io
    kind: DataProtectionApplication
    upstream: openshift/oadp-operator:api/v1alpha1/dataprotectionapplication_types.go
    health:
      - when: conditions.Reconciled.status == 'False'
        state: failing
        reason: [conditions.Reconciled]
      - when: conditions.VeleroReady.status == 'False' && conditions.VeleroReady.reason != 'ComponentDisabled'
        state: failing
        reason: [conditions.VeleroReady]
      - when: conditions.NodeAgentReady.status == 'False' && conditions.NodeAgentReady.reason != 'ComponentDisabled'
        state: warning
        reason: [conditions.NodeAgentReady]
      - when: conditions.Reconciled.status == 'True'
        state: healthy
    remedy: Check the setting, secret or component that the message names, then read the OADP operator's log.
    commands:
      - run: oc -n {namespace} describe dataprotectionapplication.oadp.openshift.io {name}
        purpose: Read its status and events
      - run: oc -n {namespace} get pods -o wide
        purpose: See which pods are not ready, and on which nodes
    columns:
      - {name: Reconciled, value: conditions.Reconciled.status}
    samples:
      - state: failing
        object: {status: {conditions: [{type: Reconciled, status: 'False'}]}}
      - state: healthy
        object: {status: {conditions: [{type: Reconciled, status: 'True'}]}}
  - group: velero.io
    kind: BackupStorageLocation
    upstream: vmware-tanzu/velero:pkg/apis/velero/v1/backupstoragelocation_types.go
    health:
      - when: status.phase == 'Unavailable'
        state: failing
        reason: [status.message, status.phase]
      - when: status.phase == 'Available'
        state: healthy
    remedy: Velero cannot use this object store. Compare the message with the bucket, prefix, endpoint, credentials and CA certificate of the location.
    commands:
      - run: oc -n {namespace} describe backupstoragelocation.velero.io {name}
        purpose: Read its status and events
    columns:
      - {name: Phase, value: status.phase}
      - {name: Last validated, value: status.lastValidationTime}
    samples:
      - state: failing
        object: {status: {phase: Unavailable, message: no such bucket}}
      - state: healthy
        object: {status: {phase: Available}}
  - group: velero.io
    kind: Backup
    upstream: vmware-tanzu/velero:pkg/apis/velero/v1/backup_types.go
    health:
      - when: status.phase in ['Failed', 'PartiallyFailed', 'FailedValidation']
        state: warning
        reason: [status.failureReason, status.validationErrors.*, status.phase]
        since: status.completionTimestamp
      - when: status.phase in ['WaitingForPluginOperationsPartiallyFailed', 'FinalizingPartiallyFailed']
        state: warning
        reason: [status.phase]
        since: status.startTimestamp
      - when: status.phase in ['New', 'InProgress', 'WaitingForPluginOperations', 'Finalizing', 'Deleting']
        state: progressing
        reason: [status.phase]
        since: status.startTimestamp
      - when: status.phase == 'Completed'
        state: healthy
    remedy: Check whether a later backup of the same data completed. Errors for single items are in the backup's log in object storage, not in its status.
    commands:
      - run: oc -n {namespace} describe backup.velero.io {name}
        purpose: Read its status and events
    links:
      - needs: {group: velero.io, kind: BackupStorageLocation}
        name: spec.storageLocation
    columns:
      - {name: Phase, value: status.phase}
      - {name: Errors, value: status.errors}
    samples:
      - state: warning
        object: {status: {phase: Failed, failureReason: upload refused}}
      - state: progressing
        object: {status: {phase: InProgress}}
      - state: healthy
        object: {status: {phase: Completed}}
  - group: velero.io
    kind: Restore
    upstream: vmware-tanzu/velero:pkg/apis/velero/v1/restore_types.go
    health:
      - when: status.phase in ['Failed', 'PartiallyFailed', 'FailedValidation']
        state: warning
        reason: [status.failureReason, status.validationErrors.*, status.phase]
        since: status.completionTimestamp
      - when: status.phase == 'WaitingForPluginOperationsPartiallyFailed'
        state: warning
        reason: [status.phase]
        since: status.startTimestamp
      - when: status.phase in ['New', 'InProgress', 'WaitingForPluginOperations']
        state: progressing
        reason: [status.phase]
        since: status.startTimestamp
      - when: status.phase == 'Completed'
        state: healthy
    remedy: Check that its backup completed and that the storage location is available. Errors for single items are kept in object storage, not in its status.
    commands:
      - run: oc -n {namespace} describe restore.velero.io {name}
        purpose: Read its status and events
    columns:
      - {name: Phase, value: status.phase}
      - {name: Errors, value: status.errors}
    samples:
      - state: warning
        object: {status: {phase: Failed, failureReason: upload refused}}
      - state: progressing
        object: {status: {phase: InProgress}}
      - state: healthy
        object: {status: {phase: Completed}}
  - group: velero.io
    kind: Schedule
    upstream: vmware-tanzu/velero:pkg/apis/velero/v1/schedule_types.go
    health:
      - when: spec.paused == true
        state: 'off'
      - when: status.phase == 'FailedValidation'
        state: failing
        reason: [status.validationErrors.*, status.phase]
      - when: status.phase == 'New'
        state: progressing
        reason: [status.phase]
      - when: status.phase == 'Enabled'
        state: healthy
    remedy: It starts no backups while it is invalid. Compare its validation errors with the cron expression in spec.schedule.
    commands:
      - run: oc -n {namespace} describe schedule.velero.io {name}
        purpose: Read its status and events
    columns:
      - {name: Status, value: status.phase}
      - {name: Schedule, value: spec.schedule}
      - {name: Last backup, value: status.lastBackup}
    samples:
      - state: failing
        object: {status: {phase: FailedValidation, validationErrors: [bad cron expression]}}
      - state: 'off'
        object: {spec: {paused: true}}
      - state: healthy
        object: {status: {phase: Enabled}}
  - group: velero.io
    kind: BackupRepository
    upstream: vmware-tanzu/velero:pkg/apis/velero/v1/backup_repository_types.go
    health:
      - when: status.phase == 'NotReady'
        state: failing
        reason: [status.message, status.phase]
      - when: status.phase == 'New'
        state: progressing
        reason: [status.phase]
      - when: status.phase == 'Ready'
        state: healthy
    remedy: Check its storage location first, then read the Velero pod's log. Leave the repository's files in the bucket alone, because existing backups need them.
    commands:
      - run: oc -n {namespace} describe backuprepository.velero.io {name}
        purpose: Read its status and events
    links:
      - needs: {group: velero.io, kind: BackupStorageLocation}
        name: spec.backupStorageLocation
    columns:
      - {name: Phase, value: status.phase}
      - {name: Type, value: spec.repositoryType}
    samples:
      - state: failing
        object: {status: {phase: NotReady, message: cannot connect}}
      - state: healthy
        object: {status: {phase: Ready}}
